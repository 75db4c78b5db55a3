#include "recorder.h"

#include <algorithm>
#include <vector>

#include "esphome/core/log.h"

#include "loudness.h"

namespace esphome::kai {

static const char *const TAG = "kai.recorder";

static constexpr opus_int32 BIT_RATE = 24000;
/// An ESP32-S3 at 240 MHz encodes about three times as fast as real time at this setting.
static constexpr opus_int32 COMPLEXITY = 1;
static constexpr size_t FRAME_SAMPLES = Recorder::SAMPLE_RATE * 20 / 1000;
/// The encoder holds back 6.5 ms, which only more input pushes out.
static constexpr size_t LOOKAHEAD_SAMPLES = Recorder::SAMPLE_RATE * 65 / 10000;

bool Recorder::setup(std::span<uint8_t> backlog) {
  this->encoder_ = opus_encoder_create(SAMPLE_RATE, 1, OPUS_APPLICATION_VOIP, nullptr);
  if (this->encoder_ == nullptr)
    return false;
  opus_encoder_ctl(this->encoder_, OPUS_SET_BITRATE(BIT_RATE));
  opus_encoder_ctl(this->encoder_, OPUS_SET_COMPLEXITY(COMPLEXITY));
  opus_encoder_ctl(this->encoder_, OPUS_SET_SIGNAL(OPUS_SIGNAL_VOICE));

  this->backlog_.set_storage(backlog);
  this->bus_.source()->add_data_callback([this](const std::vector<uint8_t> &data) {
    LockGuard lock(this->mutex_);
    if (this->recording_)
      this->backlog_.write(data);
  });
  return true;
}

void Recorder::start() {
  opus_encoder_ctl(this->encoder_, OPUS_RESET_STATE);
  this->level_ = 0;
  this->set_recording_(true);
}

void Recorder::loop() {
  while (this->take_(PACKET_SAMPLES) != 0)
    this->encode_(PACKET_SAMPLES);
}

void Recorder::finish() {
  this->set_recording_(false);
  {
    static constexpr std::array<uint8_t, LOOKAHEAD_SAMPLES * sizeof(int16_t)> SILENCE{};
    LockGuard lock(this->mutex_);
    this->backlog_.write(SILENCE);
  }
  while (const size_t samples = this->take_(1)) {
    std::fill(this->pcm_.begin() + samples, this->pcm_.end(), 0);
    this->encode_((samples + FRAME_SAMPLES - 1) / FRAME_SAMPLES * FRAME_SAMPLES);
  }
  this->outbox_.flush();
}

void Recorder::abort() {
  this->set_recording_(false);
  LockGuard lock(this->mutex_);
  this->backlog_.clear();
}

void Recorder::set_recording_(bool recording) {
  this->bus_.request(recording ? AudioBus::User::MICROPHONE : AudioBus::User::NOBODY);
  LockGuard lock(this->mutex_);
  this->recording_ = recording;
}

size_t Recorder::take_(size_t at_least) {
  LockGuard lock(this->mutex_);
  if (this->backlog_.size() < at_least * sizeof(int16_t))
    return 0;
  return this->backlog_.read({reinterpret_cast<uint8_t *>(this->pcm_.data()), sizeof(this->pcm_)}) / sizeof(int16_t);
}

void Recorder::encode_(size_t samples) {
  this->level_ = level_of(std::span(this->pcm_).first(samples));
  std::array<uint8_t, MAX_PACKET_SIZE> packet;
  const int size = opus_encode(this->encoder_, this->pcm_.data(), samples, packet.data(), packet.size());
  if (size < 0) {
    ESP_LOGW(TAG, "Encoding failed: %s", opus_strerror(size));
    return;
  }
  this->outbox_.add_audio(Bytes(packet).first(size));
}

}  // namespace esphome::kai
