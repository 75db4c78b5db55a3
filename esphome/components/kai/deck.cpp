#include "deck.h"

namespace esphome::kai {

std::optional<Card> Deck::next(uint32_t now, std::optional<uint32_t> unix_time) {
  if (!this->scene_.standalone())
    this->index_ = 0;
  if (this->scene_.next_page(now))
    return std::nullopt;
  if (!this->scene_.exchange().has_answer() && this->earlier_.has_value())
    return this->earlier_;
  std::optional<Card> card = this->almanac_.next(this->index_, unix_time);
  if (!card.has_value())
    this->scene_.dismiss();
  return card;
}

std::optional<Card> answer_as_card(const Exchange &exchange) {
  if (!exchange.has_answer() || exchange.has_icon(Icon::ERROR))
    return std::nullopt;
  if (exchange.card.has_value())
    return exchange.card;
  Card card{Icon::NONE, "Last answer", {}};
  // A card's line holds 255 bytes. Text with no space in so many is left out.
  std::string_view rest = exchange.captions.all();
  while (!rest.empty() && card.lines.size() < wire::MAX_CARD_LINES) {
    const size_t end = rest.size() <= UINT8_MAX ? rest.size() : rest.rfind(' ', UINT8_MAX);
    if (end == std::string_view::npos)
      break;
    card.lines.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return card;
}

}  // namespace esphome::kai
