#include "simulated_audio.h"

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "esphome/core/application.h"
#include "esphome/core/hal.h"
#include "esphome/core/log.h"

namespace esphome::simulator {

using namespace std::chrono_literals;

namespace {

const char *const TAG = "simulator";

// A press that fails at once never starts the microphone.
constexpr auto CUE_PATIENCE = 2s;

// The figures of ESPHome's I2S drivers.
constexpr auto MICROPHONE_CHUNK = 16ms;
constexpr uint32_t SPEAKER_BUFFER_MS = 500;
constexpr auto SPEAKER_TIMEOUT = 500ms;
constexpr uint32_t BUS_RETRY_MS = 1000;

bool bus_taken = false;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

bool take_bus(Component &driver) {
  if (driver.status_has_error())
    return false;
  if (!std::exchange(bus_taken, true))
    return true;
  ESP_LOGE(TAG, "The audio bus is taken; retrying in 1 second");
  driver.status_momentary_error("bus", BUS_RETRY_MS);
  return false;
}

}  // namespace

void SimulatedMicrophone::setup() {
  std::thread([this] { this->run_(); }).detach();
}

void SimulatedMicrophone::stop() {
  // As on the device, a stop is lost if the start before it has not been seen yet.
  if (!this->is_stopped())
    this->wanted_ = false;
}

void SimulatedMicrophone::loop() {
  if (this->state_ == microphone::STATE_STOPPING) {
    bus_taken = false;
    this->state_ = microphone::STATE_STOPPED;
  } else if (this->wanted_ && !this->is_running()) {
    this->state_ = take_bus(*this) ? microphone::STATE_RUNNING : microphone::STATE_STARTING;
  } else if (!this->wanted_ && !this->is_stopped()) {
    this->state_ = this->is_running() ? microphone::STATE_STOPPING : microphone::STATE_STOPPED;
  }
  this->capturing_ = this->is_running();
}

void SimulatedMicrophone::say(std::string pcm, bool on_cue, std::function<void()> done) {
  std::lock_guard lock(this->mutex_);
  this->utterances_.push_back(
      {std::move(pcm), 0, on_cue ? Clock::now() + CUE_PATIENCE : Clock::time_point{}, std::move(done)});
}

std::function<void()> SimulatedMicrophone::take_(std::vector<uint8_t> &chunk, bool on_cue) {
  std::lock_guard lock(this->mutex_);
  if (this->utterances_.empty() || (Clock::now() < this->utterances_.front().waits_until) != on_cue)
    return {};
  Utterance &utterance = this->utterances_.front();
  utterance.waits_until = {};
  utterance.spoken += utterance.pcm.copy(reinterpret_cast<char *>(chunk.data()), chunk.size(), utterance.spoken);
  if (utterance.spoken < utterance.pcm.size())
    return {};
  auto done = std::move(utterance.done);
  this->utterances_.pop_front();
  return done;
}

void SimulatedMicrophone::run_() {
  std::vector<uint8_t> chunk(this->audio_stream_info_.ms_to_bytes(MICROPHONE_CHUNK.count()));
  for (auto due = Clock::now() + MICROPHONE_CHUNK;; due += MICROPHONE_CHUNK) {
    std::ranges::fill(chunk, 0);
    auto done = this->take_(chunk, false);
    std::this_thread::sleep_until(due);
    if (this->capturing_) {
      if (!done)
        done = this->take_(chunk, true);
      this->data_callbacks_.call(chunk);
    }
    if (done)
      done();
  }
}

void SimulatedSpeaker::start() {
  if (!this->is_running())
    this->command_ = Command::START;
}

void SimulatedSpeaker::stop() {
  this->advance_();
  this->buffer_.clear();
  this->command_ = Command::STOP;
}

void SimulatedSpeaker::loop() {
  this->advance_();
  if (this->state_ == speaker::STATE_STOPPING) {
    bus_taken = false;
    this->state_ = speaker::STATE_STOPPED;
  } else if (this->command_ == Command::START) {
    this->state_ = take_bus(*this) ? speaker::STATE_RUNNING : speaker::STATE_STARTING;
    if (this->is_running()) {
      this->command_ = Command::NONE;
      this->fed_at_ = Clock::now();
    }
  } else if (!this->is_running()) {
    this->state_ = speaker::STATE_STOPPED;
  } else if (this->buffer_.empty() &&
             (this->command_ != Command::NONE || Clock::now() - this->fed_at_ > SPEAKER_TIMEOUT)) {
    this->state_ = speaker::STATE_STOPPING;
  }
}

size_t SimulatedSpeaker::play(const uint8_t *data, size_t length) {
  if (!this->is_running()) {
    this->start();
    return 0;
  }
  this->advance_();
  this->fed_at_ = Clock::now();
  if (!this->recording_.first_sample_at.has_value()) {
    this->recording_.first_sample_at = this->fed_at_;
  } else if (this->buffer_.empty()) {
    this->recording_.underruns++;
    this->recording_.pcm.resize(this->position_());
  }
  length = std::min(length, this->audio_stream_info_.ms_to_bytes(SPEAKER_BUFFER_MS) - this->buffer_.size());
  this->buffer_.append(reinterpret_cast<const char *>(data), length);
  return length;
}

Recording SimulatedSpeaker::take_recording() {
  this->advance_();
  return std::exchange(this->recording_, {});
}

size_t SimulatedSpeaker::position_() const {
  const std::chrono::duration<double> elapsed = Clock::now() - *this->recording_.first_sample_at;
  return this->audio_stream_info_.frames_to_bytes(elapsed.count() * this->audio_stream_info_.get_sample_rate());
}

void SimulatedSpeaker::advance_() {
  if (this->buffer_.empty())
    return;
  // Samples left over from before take_recording() belong to the next recording, where a test will find them.
  if (!this->recording_.first_sample_at.has_value())
    this->recording_.first_sample_at = Clock::now();
  const size_t count = std::min(this->position_() - this->recording_.pcm.size(), this->buffer_.size());
  this->recording_.pcm.append(this->buffer_, 0, count);
  this->buffer_.erase(0, count);
  this->audio_output_callback_.call(this->audio_stream_info_.bytes_to_frames(count), micros());
}

}  // namespace esphome::simulator
