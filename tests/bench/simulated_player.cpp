// The firmware's player, speech queue and power policy behind a C interface, with a speaker on the caller's clock.

#include <algorithm>
#include <vector>

#include "player.h"
#include "power_policy.h"

using namespace esphome::kai;

namespace {

constexpr size_t FRAMES_PER_MS = Player::SAMPLE_RATE / 1000;
/// The buffer of ESPHome's I2S speaker.
constexpr size_t BUFFER_FRAMES = 500 * FRAMES_PER_MS;

struct Speaker final : Loudspeaker {
  void open() override { this->opened = true; }
  void close() override { *this = {}; }
  bool is_open() const override { return this->opened; }
  void finish() override {}
  bool is_silent() const override { return this->buffered == 0; }
  void hurry() override {}

  size_t play(Bytes pcm) override {
    const size_t frames = std::min(pcm.size() / sizeof(int16_t), BUFFER_FRAMES - this->buffered);
    this->underruns += this->starved;
    this->starved = false;
    this->buffered += frames;
    return frames * sizeof(int16_t);
  }

  /// Let time pass, and return how many frames sounded in it.
  size_t advance(uint32_t ms) {
    const size_t frames = std::min(ms * FRAMES_PER_MS, this->buffered);
    this->buffered -= frames;
    this->sounded += frames;
    this->starved |= this->sounded > 0 && frames < ms * FRAMES_PER_MS;
    return frames;
  }

  bool opened{false};
  bool starved{false};
  size_t buffered{0};
  size_t sounded{0};
  unsigned underruns{0};
};

std::vector<uint8_t> storage;
SpeechQueue queue;
Speaker speaker;
Player player(speaker, queue);
PowerPolicy policy;
Radio radio;
uint32_t now;

}  // namespace

extern "C" {

int set_up(unsigned queue_size) {
  storage.resize(queue_size);
  queue.set_storage(storage);
  return player.setup();
}

void begin_answer() {
  player.reset();
  radio = Radio::AWAKE;
}

int add_packet(const uint8_t *packet, unsigned size) { return player.add({packet, size}); }
void finish_answer() { queue.close(); }

/// One pass of the firmware's loop, `ms` after the last. Returns a Player::Status.
int run_pass(unsigned ms) {
  now += ms;
  player.heard(speaker.advance(ms));
  const Player::Status status = player.loop(now);
  const Situation situation{
      .state = status == Player::Status::WAITING ? State::THINKING : State::SPEAKING,
      .speech_ms = queue.held_ms(),
      .speech_complete = queue.closed(),
  };
  radio = policy.plan(now, situation).radio;
  return static_cast<int>(status);
}

int renew_credit() { return queue.renew_credit(); }
int credit() { return queue.credit(); }
int is_dozing() { return radio == Radio::MODEM_SLEEP; }
int underruns() { return speaker.underruns; }
int sounded_ms() { return speaker.sounded / FRAMES_PER_MS; }
}
