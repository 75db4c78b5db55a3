#include "deck.h"

#include "check.h"

using namespace esphome::kai;

namespace {

bool add_page(Almanac &almanac, uint8_t index, uint8_t count, const Card &card, uint32_t id = 7) {
  return almanac.add({id, index, count, 100U * (index + 1), wire::write_card(card)});
}

Card titled(const char *title) { return {Icon::NONE, title, {}}; }

/// The title on the screen after a click.
std::string click(Deck &deck, Scene &scene, std::optional<uint32_t> unix_time = {}) {
  if (const auto card = deck.next(0, unix_time))
    scene.show_card(0, *card);
  return scene.exchange().card.value_or(Card{}).title;
}

}  // namespace

TEST(clicks_go_from_the_last_answer_through_the_almanac_and_round) {
  Almanac almanac{};
  CHECK(!add_page(almanac, 0, 2, titled("A")) && add_page(almanac, 1, 2, titled("B")));
  Scene scene;
  Deck deck(scene, almanac);
  deck.set_earlier_answer(titled("Last"));
  for (const char *title : {"Last", "A", "B", "", "Last"})
    CHECK(click(deck, scene) == title);
  scene.dismiss();
  for (const char *title : {"Last", "B", ""})
    CHECK(click(deck, scene, 101) == title);
}

TEST(an_almanac_with_a_part_missing_is_never_complete) {
  Almanac almanac{};
  CHECK(!add_page(almanac, 0, 3, titled("A")) && !add_page(almanac, 2, 3, titled("C")));
  CHECK(!add_page(almanac, 1, 2, titled("Of another"), 8));
}

TEST(an_almanac_leaves_out_what_does_not_fit) {
  Almanac almanac{};
  CHECK(!add_page(almanac, 0, 10, {Icon::NONE, "Long", {std::string(250, 'x'), std::string(250, 'x')}}));
  for (uint8_t i = 1; i < 10; i++)
    CHECK(add_page(almanac, i, 10, titled("Short")) == (i == 9));
  size_t index = 0, count = 0;
  while (almanac.next(index, {}).has_value())
    count++;
  CHECK(count == 7);
}

TEST(a_stored_card_keeps_its_curve) {
  StoredCard<100> stored{};
  CHECK(!stored.card().has_value());
  stored.store(wire::write_card({Icon::WAVE, "Tide", {"High"}, Curve{{1, 2, 3}, 2, {{1, "9 AM"}}}}));
  const Card card = stored.card().value();
  CHECK(card.icon == Icon::WAVE && card.lines.at(0) == "High" && card.curve->points.size() == 3);
  CHECK(card.curve->now == 2 && card.curve->marks.at(0).label == "9 AM");
}

TEST(captions_are_kept_as_a_card_and_errors_are_not) {
  Exchange exchange;
  exchange.captions.add(0, std::string(250, 'a') + " sunset");
  CHECK(answer_as_card(exchange)->lines == std::vector<std::string>{std::string(250, 'a'), "sunset"});
  exchange.card = Card{Icon::ERROR, "Bad key", {}};
  CHECK(!answer_as_card(exchange).has_value());
}
