#include "almanac.h"

namespace esphome::kai {

bool Almanac::add(const wire::AlmanacPart &part) {
  if (part.index == 0) {
    this->id = part.id;
    this->parts = 0;
    this->pages.fill({});
  }
  if (part.id != this->id || part.index != this->parts)
    return false;
  if (part.index < MAX_CARDS) {
    this->pages[part.index].until = part.until;
    this->pages[part.index].stored.store(part.card);
  }
  return ++this->parts == part.count;
}

std::optional<Card> Almanac::next(size_t &index, std::optional<uint32_t> unix_time) const {
  while (index < MAX_CARDS) {
    const Page &page = this->pages[index++];
    if (unix_time.value_or(0) > page.until)
      continue;
    if (auto card = page.stored.card())
      return card;
  }
  return std::nullopt;
}

}  // namespace esphome::kai
