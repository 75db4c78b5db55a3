#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "esphome/components/noise/noise_handshake.h"
#include "esphome/components/socket/tcp_client_link.h"

#include "outbox.h"
#include "wire.h"

namespace esphome::kai {

class LinkListener {
 public:
  virtual void link_changed(bool up) = 0;
  virtual void message_received(const wire::Message &message) = 0;

 protected:
  ~LinkListener() = default;
};

/// The encrypted connection to Home Assistant. It dials, and dials again, for as long as it has an address and the API
/// has a key. The listener may call any method from its callbacks.
class Link {
 public:
  explicit Link(LinkListener &listener) : listener_(listener) {}

  /// `host` must outlive the link. Takes effect at the next dial.
  void set_address(const char *host, uint16_t port);
  /// Drop the connection, if there is one, and dial without waiting.
  void redial();
  /// Drop the connection because the peer misbehaved, and dial after the usual pause.
  void drop(const LogString *reason);

  /// Without a network it hangs up, and it dials the moment that there is one.
  void loop(uint32_t now, bool network_up);
  /// Send what is due, as far as the socket takes it. It never calls the listener.
  void send(Outbox &outbox);

  bool is_up() const { return this->state_ == State::UP; }
  /// Whether a peer has picked up, trusted yet or not.
  bool is_connected() const { return this->state_ != State::DIALING; }

 protected:
  enum class State : uint8_t {
    DIALING,
    HANDSHAKING,  ///< the hello has been sent
    UNCONFIRMED,  ///< the handshake is done, but may have been replayed
    UP,
  };

  struct CipherDeleter {
    void operator()(NoiseCipherState *cipher) const { noise_cipherstate_free(cipher); }
  };
  using Cipher = std::unique_ptr<NoiseCipherState, CipherDeleter>;

  void greet_(uint32_t now);
  void receive_();
  void answer_handshake_(std::span<uint8_t> frame);
  void open_frame_(std::span<uint8_t> frame);
  void queue_frame_(Bytes body);
  void close_();

  LinkListener &listener_;
  socket::TcpClientLink tcp_;
  noise::NoiseResponderHandshake handshake_;
  Cipher send_cipher_;
  Cipher receive_cipher_;
  /// The key that this connection was made with. It must not outlast a change of owner.
  noise::psk_t key_{};
  wire::FrameReader reader_;
  uint32_t greeted_at_{0};
  State state_{State::DIALING};
};

}  // namespace esphome::kai
