#include "player.h"

#include <algorithm>

namespace esphome::kai {

static constexpr uint32_t SAMPLES_PER_MS = Player::SAMPLE_RATE / 1000;
/// A packet takes about 12 ms to decode on an ESP32-S3, and the button must not wait behind many.
static constexpr int PACKETS_PER_LOOP = 2;
/// Long enough for the I2S driver to fail once and try again.
static constexpr uint32_t STUCK_MS = 3000;

bool Player::setup() {
  this->decoder_ = opus_decoder_create(SAMPLE_RATE, 1, nullptr);
  return this->decoder_ != nullptr;
}

void Player::reset() {
  this->speaker_.close();
  this->lift_ = {};
  this->levels_.fill(0);
  this->queue_.reset();
  opus_decoder_ctl(this->decoder_, OPUS_RESET_STATE);
  this->pending_ = {};
  this->written_ = 0;
  this->stage_ = Stage::BUFFERING;
}

bool Player::add(Bytes packet) {
  const int samples = opus_packet_get_nb_samples(packet.data(), packet.size(), SAMPLE_RATE);
  return samples > 0 && samples <= static_cast<int>(MAX_PACKET_SAMPLES) &&
         this->queue_.push(packet, samples / SAMPLES_PER_MS);
}

uint32_t Player::played_ms() const {
  return std::min<uint32_t>(this->heard_frames_, this->written_ / sizeof(int16_t)) / SAMPLES_PER_MS;
}

Player::Status Player::loop(uint32_t now) {
  if (this->stage_ == Stage::BUFFERING)
    this->buffer_(now);
  if (this->stage_ == Stage::FEEDING)
    this->feed_(now);
  if (this->stage_ == Stage::DRAINING && (this->written_ == 0 || this->speaker_.is_silent()))
    return Status::PLAYED;
  if (now - this->progress_at_ >= STUCK_MS)
    return Status::STUCK;
  return this->written_ == 0 ? Status::WAITING : Status::PLAYING;
}

void Player::buffer_(uint32_t now) {
  this->progress_at_ = now;
  // The speaker starts up while the buffer fills.
  if (!this->queue_.empty())
    this->speaker_.open();
  if (this->queue_.playable())
    this->stage_ = Stage::FEEDING;
}

void Player::feed_(uint32_t now) {
  for (int i = 0; i < PACKETS_PER_LOOP && this->speaker_.is_open(); i++) {
    if (this->pending_.empty() && !this->queue_.empty())
      this->decode_();
    if (this->pending_.empty())
      break;
    // Until now, the speaker may still have been reporting the end of the answer before.
    if (this->written_ == 0)
      this->heard_frames_ = 0;
    const size_t taken = this->speaker_.play(this->pending_);
    if (taken == 0)
      break;
    this->pending_ = this->pending_.subspan(taken);
    this->written_ += taken;
    this->progress_at_ = now;
    // The speaker's buffer has room for more, and every pass spent filling it is one in which it could run dry.
    if (this->pending_.empty() && i == PACKETS_PER_LOOP - 1)
      this->speaker_.hurry();
  }
  if (!this->pending_.empty() || !this->queue_.empty())
    return;

  this->progress_at_ = now;
  if (this->queue_.closed()) {
    if (this->speaker_.is_open())
      this->speaker_.finish();
    this->stage_ = Stage::DRAINING;
  } else if (this->heard_frames_ >= this->written_ / sizeof(int16_t)) {
    // One pause is easier on the ear than a stutter after every packet.
    this->stage_ = Stage::BUFFERING;
  }
}

void Player::decode_() {
  const Bytes packet = this->queue_.pop(this->packet_);
  const int samples =
      opus_decode(this->decoder_, packet.data(), packet.size(), this->pcm_.data(), this->pcm_.size(), 0);
  // A damaged packet costs a syllable, and not the answer.
  if (samples < 0)
    return;
  const std::span<int16_t> pcm = std::span(this->pcm_).first(samples);
  this->lift_.apply(pcm);
  static constexpr size_t STEP = LEVEL_MS * SAMPLES_PER_MS;
  for (size_t at = 0; at < pcm.size(); at += STEP) {
    const size_t slot = (this->written_ / sizeof(int16_t) + at) / STEP % this->levels_.size();
    this->levels_[slot] = level_of(pcm.subspan(at, std::min(STEP, pcm.size() - at)));
  }
  this->pending_ = {reinterpret_cast<const uint8_t *>(this->pcm_.data()), samples * sizeof(int16_t)};
}

}  // namespace esphome::kai
