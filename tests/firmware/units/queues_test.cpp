#include <algorithm>
#include <random>
#include <vector>

#include "check.h"
#include "outbox.h"
#include "speech_queue.h"

using namespace esphome::kai;
using wire::Uplink;

namespace {

/// 100 bytes with its header.
const std::vector<uint8_t> PACKET(96, 7);

template<typename Queue> struct Stored : Queue {
  explicit Stored(size_t size) : memory(size) { this->set_storage(this->memory); }
  std::vector<uint8_t> memory;
};

}  // namespace

TEST(audio_waits_for_a_batch_but_other_messages_do_not) {
  Stored<Outbox> outbox(4096);
  outbox.begin(1);
  for (int i = 0; i < 3; i++)
    outbox.add_audio(PACKET);
  CHECK(outbox.take(1000).empty());
  outbox.add_audio(PACKET);
  outbox.add_audio(PACKET);
  CHECK(outbox.take(1000).size() == 400);
  outbox.add(Uplink::END);
  CHECK(outbox.take(1000).size() == 104);
}

TEST(a_frame_holds_only_whole_messages) {
  Stored<Outbox> outbox(4096);
  outbox.begin(1);
  for (int i = 0; i < 4; i++)
    outbox.add_audio(PACKET);
  CHECK(outbox.take(399).size() == 300);
  CHECK(outbox.take(399).size() == 100);
}

TEST(a_new_link_gets_the_question_again_only_while_it_is_kept) {
  Stored<Outbox> outbox(4096);
  outbox.begin(1);
  outbox.add(Uplink::START, {5});
  CHECK(outbox.take(1000).size() == 8);
  outbox.restart();
  CHECK(outbox.take(1000).size() == 8);
  outbox.stop_keeping();
  outbox.add(Uplink::END);
  outbox.restart();
  CHECK(outbox.take(1000).empty());
}

TEST(a_full_outbox_still_ends_the_question) {
  Stored<Outbox> outbox(300);
  outbox.begin(9);
  for (int i = 0; i < 5; i++)
    outbox.add_audio(PACKET);
  outbox.add(Uplink::END);
  CHECK(std::ranges::equal(outbox.take(1000).last(4), std::vector<uint8_t>{3, 9, 0, 0}));
}

TEST(sent_messages_free_their_room) {
  Stored<Outbox> outbox(64);
  outbox.begin(1);
  outbox.stop_keeping();
  for (uint32_t i = 0; i < 100; i++) {
    outbox.add(Uplink::PROGRESS, {i, i});
    CHECK(outbox.take(1000).size() == 12);
  }
}

TEST(playback_starts_at_160_ms_or_at_the_finish) {
  Stored<SpeechQueue> queue(1000);
  queue.reset();
  CHECK(queue.push(PACKET, 60) && queue.push(PACKET, 60) && queue.push(PACKET, 20));
  CHECK(!queue.playable());
  CHECK(queue.push(PACKET, 20));
  CHECK(queue.playable());
  queue.reset();
  CHECK(queue.push(PACKET, 20) && !queue.playable());
  queue.close();
  CHECK(queue.playable());
}

TEST(credit_is_enforced_and_renewed_by_the_quarter) {
  Stored<SpeechQueue> queue(1000);
  std::array<uint8_t, SpeechQueue::MAX_PACKET_SIZE> out;
  queue.reset();
  for (int i = 0; i < 10; i++)
    CHECK(queue.push(PACKET, 60));
  queue.pop(out);
  queue.pop(out);
  CHECK(!queue.renew_credit() && !queue.push(PACKET, 60));
  queue.pop(out);
  CHECK(queue.renew_credit() && queue.credit() == 1300);
  queue.close();
  while (!queue.empty())
    queue.pop(out);
  CHECK(!queue.renew_credit());
}

TEST(a_long_answer_passes_through_a_small_queue_unchanged) {
  Stored<SpeechQueue> queue(1001);
  std::array<uint8_t, SpeechQueue::MAX_PACKET_SIZE> out;
  const auto packet = [](int i) { return std::vector<uint8_t>(1 + i * 37 % 200, i); };
  queue.reset();
  int sent = 0;
  for (int played = 0; played < 5000; played++) {
    while (queue.received() + wire::MESSAGE_HEADER_SIZE + packet(sent).size() <= queue.credit())
      CHECK(queue.push(packet(sent++), 60));
    CHECK(!queue.empty());
    CHECK(std::ranges::equal(queue.pop(out), packet(played)));
    queue.renew_credit();
  }
}

TEST(random_bytes_never_make_the_parser_overrun) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 20000; i++) {
    const uint8_t size = random() % 12;
    std::vector<uint8_t> bytes{static_cast<uint8_t>(0x80 + random() % 9), 1, 0, size};
    for (size_t left = random() % 14; left > 0; left--)
      bytes.push_back(random() % 5);
    Bytes frame = bytes;
    wire::Message message;
    if (wire::read_message(frame, message)) {
      accepted++;
      CHECK(frame.size() == bytes.size() - wire::MESSAGE_HEADER_SIZE - size);
    }
  }
  CHECK(accepted > 1000);
}
