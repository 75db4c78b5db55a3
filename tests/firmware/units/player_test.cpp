#include "player.h"

#include <cmath>
#include <deque>
#include <random>
#include <vector>

#include "bell.h"
#include "check.h"

using namespace esphome::kai;

namespace {

constexpr uint32_t FRAMES_PER_MS = Player::SAMPLE_RATE / 1000;

std::vector<int16_t> sine_packet(float amplitude) {
  std::vector<int16_t> pcm(60 * FRAMES_PER_MS);
  for (size_t i = 0; i < pcm.size(); i++)
    pcm[i] = std::lround(amplitude * std::sin(2 * M_PI * i / 60));
  return pcm;
}

/// An answer in simulated time, from a sender at four times real time to a speaker with half a second of buffer.
class Playback final : public Loudspeaker {
 public:
  uint32_t underruns{0};
  uint8_t loudest{0};

  /// Returns the milliseconds that were played.
  uint32_t run(uint32_t packets, uint32_t max_jitter_ms, uint32_t seed) {
    std::minstd_rand random(seed);
    const std::vector<uint8_t> packet = encoded_();
    std::vector<uint8_t> storage(64 * 1024);
    SpeechQueue queue;
    queue.set_storage(storage);
    queue.reset();
    Player player(*this, queue);
    CHECK(player.setup());

    std::deque<uint32_t> arrivals;
    for (uint32_t now = 0, sent = 0;; now++) {
      if (now % 15 == 0 && sent < packets &&
          (sent + 1) * (wire::MESSAGE_HEADER_SIZE + packet.size()) <= queue.credit()) {
        arrivals.push_back(now + random() % (max_jitter_ms + 1));
        sent++;
      }
      // As on TCP, a late packet holds up those behind it.
      for (; !arrivals.empty() && arrivals.front() <= now; arrivals.pop_front())
        CHECK(player.add(packet));
      if (sent == packets && arrivals.empty())
        queue.close();
      if (now % 16 == 0) {
        const Player::Status status = player.loop(now);
        CHECK(status != Player::Status::STUCK);
        if (status == Player::Status::PLAYED)
          return player.played_ms();
        queue.renew_credit();
        this->loudest = std::max(this->loudest, player.level());
      }
      player.heard(this->sound_for_1_ms_());
    }
  }

  void open() override {}
  void close() override {}
  bool is_open() const override { return true; }
  size_t play(Bytes pcm) override {
    this->underruns += this->started_ && this->frames_ == 0;
    this->started_ = true;
    const size_t frames = std::min<size_t>(pcm.size() / 2, 500 * FRAMES_PER_MS - this->frames_);
    this->frames_ += frames;
    return 2 * frames;
  }
  void finish() override {}
  bool is_silent() const override { return this->frames_ == 0; }
  void hurry() override {}

 private:
  static std::vector<uint8_t> encoded_() {
    OpusEncoder *encoder = opus_encoder_create(Player::SAMPLE_RATE, 1, OPUS_APPLICATION_VOIP, nullptr);
    opus_encoder_ctl(encoder, OPUS_SET_BITRATE(20000));
    const std::vector<int16_t> pcm = sine_packet(4000);
    std::vector<uint8_t> packet(400);
    packet.resize(opus_encode(encoder, pcm.data(), pcm.size(), packet.data(), packet.size()));
    opus_encoder_destroy(encoder);
    return packet;
  }
  uint32_t sound_for_1_ms_() {
    const uint32_t frames = std::min(this->frames_, FRAMES_PER_MS);
    this->frames_ -= frames;
    return frames;
  }

  uint32_t frames_{0};
  bool started_{false};
};

}  // namespace

TEST(a_reply_of_five_minutes_plays_whole) {
  Playback playback;
  CHECK(playback.run(5000, 150, 1) == 300000);
  CHECK(playback.underruns == 0 && playback.loudest > 50);
}

TEST(jitter_of_150_ms_causes_no_underrun_and_a_second_does) {
  uint32_t bad = 0;
  for (uint32_t seed = 1; seed <= 200; seed++) {
    Playback mild, severe;
    CHECK(mild.run(20, 150, seed) == 1200 && mild.underruns == 0);
    CHECK(severe.run(20, 1000, seed) == 1200);
    bad += severe.underruns;
  }
  CHECK(bad > 0);
}

TEST(quiet_speech_is_lifted) {
  std::vector<int16_t> pcm = sine_packet(1000);
  Lift().apply(pcm);
  CHECK(std::ranges::max(pcm) == 3000 && std::ranges::min(pcm) == -3000);
}

TEST(a_sudden_shout_is_neither_clipped_nor_wrapped) {
  Lift lift;
  for (float amplitude : {1000.0f, 32767.0f, 20000.0f, 500.0f, 15000.0f}) {
    const std::vector<int16_t> before = sine_packet(amplitude);
    std::vector<int16_t> after = before;
    lift.apply(after);
    for (size_t i = 0; i < after.size(); i++)
      CHECK(std::abs(after[i]) <= Lift::CEILING && after[i] * before[i] >= 0);
    // A clipped wave would be flat at its top.
    CHECK(after[75] > after[74] && after[75] > after[76]);
  }
}

TEST(the_bell_gives_up_a_speaker_that_takes_nothing) {
  struct Deaf final : Loudspeaker {
    void open() override { this->opened = true; }
    void close() override { this->opened = false; }
    bool is_open() const override { return this->opened; }
    size_t play(Bytes) override { return 0; }
    void finish() override {}
    bool is_silent() const override { return true; }
    void hurry() override {}
    bool opened{false};
  } speaker;
  Bell bell(speaker);
  bell.play(1000, Bell::CHIME);
  bell.loop(3999);
  CHECK(speaker.opened);
  bell.loop(4000);
  CHECK(!speaker.opened && !bell.sounding());
}
