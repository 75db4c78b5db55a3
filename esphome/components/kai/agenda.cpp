#include "agenda.h"

#include <algorithm>

namespace esphome::kai {

void Agenda::replace(const wire::Agenda &agenda) {
  this->id_ = agenda.id;
  this->count_ = std::min(agenda.occurrences.size(), MAX_OCCURRENCES);
  // What was cancelled should not stay readable in flash.
  this->occurrences_ = {};
  for (size_t i = 0; i < this->count_; i++) {
    const wire::Occurrence &from = agenda.occurrences[i];
    Occurrence &to = this->occurrences_[i];
    to.key = from.key;
    to.due = from.due;
    to.kind = from.kind;
    to.title = to.title.of(from.title);
    to.text = to.text.of(from.text);
  }
}

void Agenda::snooze(uint32_t key, uint32_t at) {
  for (Occurrence &occurrence : std::span(this->occurrences_).first(this->count_)) {
    if (occurrence.key == key) {
      occurrence.key = key == UINT32_MAX ? 1 : key + 1;
      occurrence.due = at + SNOOZE_S;
    }
  }
}

const Occurrence *Agenda::find(uint32_t key) const {
  const auto held = this->occurrences();
  const auto found = std::ranges::find(held, key, &Occurrence::key);
  return found == held.end() ? nullptr : &*found;
}

}  // namespace esphome::kai
