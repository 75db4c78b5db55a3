#include "scene.h"

#include <algorithm>
#include <utility>

namespace esphome::kai {

void Captions::add(uint32_t at_ms, std::string_view text) {
  if (text.empty() || this->text_.size() + text.size() > MAX_SIZE)
    return;
  if (this->marks_.empty() || at_ms > this->marks_.back().at_ms)
    this->marks_.push_back({at_ms, this->text_.size()});
  this->text_ += text;
}

std::vector<Captions::Mark>::const_iterator Captions::upcoming_(uint32_t played_ms) const {
  return std::partition_point(this->marks_.begin(), this->marks_.end(),
                              [played_ms](const Mark &mark) { return mark.at_ms <= played_ms; });
}

std::string_view Captions::due(uint32_t played_ms) const {
  const auto upcoming = this->upcoming_(played_ms);
  return upcoming == this->marks_.end() ? this->all() : this->all().substr(0, upcoming->offset);
}

size_t Captions::cursor(uint32_t played_ms) const {
  const auto upcoming = this->upcoming_(played_ms);
  if (upcoming == this->marks_.begin())
    return 0;
  const Mark &current = *(upcoming - 1);
  return std::min<size_t>(current.offset + (played_ms - current.at_ms) / MS_PER_BYTE, this->due(played_ms).size());
}

void Scene::begin_turn() {
  this->previous_ = std::exchange(this->current_, {});
  this->revision_++;
}

void Scene::add_heard(std::string_view text) {
  if (this->current_.heard.size() + text.size() <= MAX_HEARD_SIZE)
    this->current_.heard += text;
  this->revision_++;
}

void Scene::add_caption(uint32_t at_ms, std::string_view text) {
  this->current_.captions.add(at_ms, text);
  this->revision_++;
}

void Scene::set_card(const Card &card) {
  this->current_.card = card;
  this->revision_++;
}

void Scene::end_turn(uint32_t now, Ending ending) {
  this->current_.ended_at = now;
  if (ending == Ending::TAPPED)
    std::swap(this->current_, this->previous_);
  this->previous_ = {};
  this->revision_++;
}

void Scene::tick(uint32_t now) {
  if (this->current_.ended_at.has_value() && now - *this->current_.ended_at >= LINGER_MS) {
    this->current_ = {};
    this->revision_++;
  }
}

std::optional<Card> own_card(Ending ending) {
  switch (ending) {
    case Ending::UNPAIRED:
      return Card{Icon::ERROR, "Not paired yet", {"In Home Assistant, add Kai and adopt this stick in ESPHome."}};
    case Ending::AWAY:
      return Card{Icon::ERROR, "No connection", {"Home Assistant is away.", "Try again in a moment."}};
    case Ending::NO_ANSWER:
      return Card{Icon::ERROR, "No answer", {"Home Assistant took too long.", "Try again."}};
    case Ending::NO_SOUND:
      return Card{Icon::ERROR, "No sound", {"The speaker does not respond."}};
    default:
      return std::nullopt;
  }
}

}  // namespace esphome::kai
