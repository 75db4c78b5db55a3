#include "check.h"
#include "scene.h"
#include "text.h"

using namespace esphome::kai;

namespace {

using Lines = std::vector<std::string_view>;

/// A font one pixel wide that has Latin and the ellipsis.
int narrow_font(uint32_t code_point) {
  return (code_point >= ' ' && code_point < 0x250) || code_point == 0x2026 ? 1 : -1;
}

}  // namespace

TEST(text_wraps_at_spaces) {
  CHECK(wrap("high tide at five", 9, narrow_font) == Lines{"high tide", "at five"});
  CHECK(wrap("  high   tide ", 5, narrow_font) == Lines{"high", "tide"});
  CHECK(wrap("   ", 5, narrow_font).empty());
}

TEST(a_newline_breaks_a_line_once) {
  CHECK(wrap("a\n\nb", 9, narrow_font) == Lines{"a", "", "b"});
  CHECK(wrap("tide \nlow", 4, narrow_font) == Lines{"tide", "low"});
}

TEST(a_long_word_breaks_between_code_points) {
  CHECK(wrap("ééééé", 2, narrow_font) == Lines{"éé", "éé", "é"});
  CHECK(wrap("ab", 0, narrow_font) == Lines{"a", "b"});
}

TEST(a_long_title_ends_in_an_ellipsis) {
  CHECK(shorten("Half Moon", 9, narrow_font) == "Half Moon");
  CHECK(shorten("Half Moon Bay", 6, narrow_font) == "Half…");
}

TEST(what_the_font_lacks_becomes_a_question_mark) {
  CHECK(printable("12° 海", narrow_font) == "12° ?");
  CHECK(printable("a\xff-\x80-\xc3", narrow_font) == "a?-?-?");
  CHECK(printable(std::string_view("a\0b", 3), narrow_font) == "a?b");
}

TEST(captions_follow_playback) {
  Captions captions;
  captions.add(100, "One two. ");
  captions.add(2000, "Three.");
  CHECK(captions.due(99).empty() && captions.cursor(99) == 0);
  CHECK(captions.due(1999) == "One two. ");
  CHECK(captions.cursor(100 + 4 * Captions::MS_PER_BYTE) == 4);
  CHECK(captions.cursor(1999) == 9);
  CHECK(captions.due(2000) == "One two. Three.");
}

TEST(captions_are_bounded) {
  Captions captions;
  for (uint32_t i = 0; i < 10000; i++)
    captions.add(i, "word");
  CHECK(captions.all().size() == Captions::MAX_SIZE);
}

TEST(a_card_stays_at_least_8_s_after_the_last_word) {
  Scene scene;
  scene.begin_turn();
  scene.set_card({Icon::SUN, "Sun", {}});
  scene.tick(100000);
  scene.end_turn(100000, Ending::ANSWERED);
  scene.tick(108000);
  CHECK(scene.exchange().card.has_value());
  scene.tick(100000 + Scene::LINGER_MS);
  CHECK(!scene.exchange().has_answer());
}

TEST(a_tap_leaves_the_answer_to_be_read_but_a_question_does_not) {
  Scene scene;
  scene.begin_turn();
  scene.set_card({Icon::SUN, "Sun", {}});
  scene.end_turn(0, Ending::INTERRUPTED);
  scene.begin_turn();
  scene.end_turn(100, Ending::TAPPED);
  CHECK(scene.exchange().card.has_value());
  scene.begin_turn();
  scene.end_turn(900, Ending::ANSWERED);
  CHECK(!scene.exchange().has_answer());
}

TEST(each_failure_of_the_sticks_own_has_a_card) {
  for (Ending ending : {Ending::UNPAIRED, Ending::AWAY, Ending::NO_ANSWER, Ending::NO_SOUND})
    CHECK(own_card(ending).value().icon == Icon::ERROR);
  CHECK(!own_card(Ending::FAILED).has_value());
}
