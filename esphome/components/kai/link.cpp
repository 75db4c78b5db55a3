#include "link.h"

#include <algorithm>

#include "esphome/components/api/api_server.h"
#include "esphome/core/application.h"
#include "esphome/core/helpers.h"
#include "esphome/core/log.h"

namespace esphome::kai {

static const char *const TAG = "kai.link";

static constexpr uint32_t REDIAL_MS = 1000;
static constexpr uint32_t HANDSHAKE_TIMEOUT_MS = 3000;
/// A burst of speech is spread over several passes of the loop, so that the speaker and the button get theirs.
static constexpr int READS_PER_LOOP = 32;
static constexpr size_t FRAME_OVERHEAD = wire::FRAME_HEADER_SIZE + noise::MAC_SIZE;

void Link::set_address(const char *host, uint16_t port) {
  this->tcp_.set_host(host);
  this->tcp_.set_port(port);
  this->tcp_.set_reconnect_interval(REDIAL_MS);
}

void Link::redial() {
  this->tcp_.begin(TAG);
  this->close_();
  App.wake_loop_threadsafe();
}

void Link::drop(const LogString *reason) {
  ESP_LOGW(TAG, "Dropping the connection: %s", LOG_STR_ARG(reason));
  this->tcp_.note_attempt();
  this->close_();
}

void Link::loop(uint32_t now, bool network_up) {
  if (!network_up) {
    this->tcp_.begin(TAG);
    this->close_();
    return;
  }
  noise::psk_t key;
  api::global_api_server->get_noise_ctx().load_psk(key);
  if (key != this->key_) {
    this->key_ = key;
    this->redial();
  }
  if (this->tcp_.port() == 0 || noise::NoiseContext::is_all_zeros(key))
    return;

  if (this->state_ == State::DIALING) {
    this->tcp_.poll();
    if (!this->tcp_.connected())
      return;
    this->greet_(now);
  }
  this->receive_();
  this->tcp_.flush_tx();
  if (this->state_ == State::DIALING)
    return;
  if (!this->tcp_.connected()) {
    this->close_();
  } else if (this->state_ != State::UP && now - this->greeted_at_ >= HANDSHAKE_TIMEOUT_MS) {
    this->drop(LOG_STR("the handshake timed out"));
  }
}

void Link::send(Outbox &outbox) {
  while (this->is_up() && this->tcp_.flush_tx() && this->tcp_.connected()) {
    const Bytes messages = outbox.take(this->tcp_.tx_free() - FRAME_OVERHEAD);
    if (messages.empty())
      return;
    uint8_t *frame = this->tcp_.tx_tail();
    uint8_t *body = frame + wire::FRAME_HEADER_SIZE;
    std::copy(messages.begin(), messages.end(), body);
    NoiseBuffer buffer;
    noise_buffer_set_inout(buffer, body, messages.size(), messages.size() + noise::MAC_SIZE);
    if (noise_cipherstate_encrypt(this->send_cipher_.get(), &buffer) != 0) {
      // loop() notices, and tells the listener.
      this->tcp_.close();
      return;
    }
    noise::write_frame_header(frame, buffer.size);
    this->tcp_.tx_commit(wire::FRAME_HEADER_SIZE + buffer.size);
  }
}

void Link::greet_(uint32_t now) {
  wire::Mac mac;
  get_mac_address_raw(mac.data());
  const wire::Prologue prologue = wire::make_prologue(mac);
  if (this->handshake_.init(api::global_api_server->get_noise_ctx(), prologue.data(), prologue.size()) != 0) {
    this->drop(LOG_STR("the handshake could not start"));
    return;
  }
  this->queue_frame_(Bytes(prologue).last(wire::HELLO_SIZE));
  this->greeted_at_ = now;
  this->state_ = State::HANDSHAKING;
}

void Link::receive_() {
  for (int i = 0; i < READS_PER_LOOP; i++) {
    const std::span<uint8_t> space = this->reader_.space();
    const ssize_t count = this->tcp_.read(space.data(), space.size());
    if (count <= 0)
      return;
    const auto result = this->reader_.advance(count);
    if (result == wire::FrameReader::Result::INVALID) {
      this->drop(LOG_STR("bad frame header"));
    } else if (result == wire::FrameReader::Result::COMPLETE) {
      if (this->state_ == State::HANDSHAKING) {
        this->answer_handshake_(this->reader_.body());
      } else {
        this->open_frame_(this->reader_.body());
      }
      this->reader_.reset();
    }
  }
  App.wake_loop_threadsafe();
}

void Link::answer_handshake_(std::span<uint8_t> frame) {
  std::array<uint8_t, noise::MAX_HANDSHAKE_SIZE> reply;
  size_t size = 0;
  NoiseCipherState *send_cipher = nullptr;
  NoiseCipherState *receive_cipher = nullptr;
  if (this->handshake_.read_message(frame.data(), frame.size()) != 0 ||
      this->handshake_.write_message(reply.data(), reply.size(), size) != 0 ||
      this->handshake_.split(send_cipher, receive_cipher) != 0) {
    this->drop(LOG_STR("the handshake failed; the keys may differ"));
    return;
  }
  this->send_cipher_.reset(send_cipher);
  this->receive_cipher_.reset(receive_cipher);
  this->queue_frame_(Bytes(reply).first(size));
  this->state_ = State::UNCONFIRMED;
}

void Link::open_frame_(std::span<uint8_t> frame) {
  NoiseBuffer buffer;
  noise_buffer_set_input(buffer, frame.data(), frame.size());
  if (noise_cipherstate_decrypt(this->receive_cipher_.get(), &buffer) != 0) {
    this->drop(LOG_STR("a frame did not decrypt"));
    return;
  }
  Bytes rest = frame.first(buffer.size);
  wire::Message message;
  while (!rest.empty() && this->is_connected()) {
    if (!wire::read_message(rest, message)) {
      this->drop(LOG_STR("malformed message"));
    } else if (this->is_up()) {
      this->listener_.message_received(message);
    } else if (std::holds_alternative<wire::Welcome>(message.body)) {
      ESP_LOGI(TAG, "Linked");
      this->state_ = State::UP;
      this->listener_.link_changed(true);
    }
  }
}

void Link::queue_frame_(Bytes body) {
  std::array<uint8_t, wire::FRAME_HEADER_SIZE> header;
  noise::write_frame_header(header.data(), body.size());
  this->tcp_.queue(header.data(), header.size());
  this->tcp_.queue(body.data(), body.size());
}

void Link::close_() {
  const bool was_up = this->is_up();
  this->tcp_.close();
  this->send_cipher_.reset();
  this->receive_cipher_.reset();
  this->reader_.reset();
  this->state_ = State::DIALING;
  if (was_up)
    this->listener_.link_changed(false);
}

}  // namespace esphome::kai
