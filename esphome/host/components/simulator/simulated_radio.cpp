#include "simulated_radio.h"

#include <sys/ioctl.h>

#include <utility>

namespace esphome::simulator {

using socket::TcpClientLink;

// NOLINTBEGIN: the linker's names for TcpClientLink's read(), flush_tx_slow_() and close(), and for their stand-ins.
extern "C" {
ssize_t __real__ZN7esphome6socket13TcpClientLink4readEPhm(TcpClientLink *link, uint8_t *out, size_t size);
void __real__ZN7esphome6socket13TcpClientLink14flush_tx_slow_Ev(TcpClientLink *link);
void __real__ZN7esphome6socket13TcpClientLink5closeEv(TcpClientLink *link);

ssize_t __wrap__ZN7esphome6socket13TcpClientLink4readEPhm(TcpClientLink *link, uint8_t *out, size_t size) {
  return radio().read(*link, out, size);
}

void __wrap__ZN7esphome6socket13TcpClientLink14flush_tx_slow_Ev(TcpClientLink *link) {
  const size_t before = link->tx_free();
  __real__ZN7esphome6socket13TcpClientLink14flush_tx_slow_Ev(link);
  if (link->tx_free() > before)
    radio().on_burst(link->tx_free() - before);
}

void __wrap__ZN7esphome6socket13TcpClientLink5closeEv(TcpClientLink *link) {
  radio().forget();
  __real__ZN7esphome6socket13TcpClientLink5closeEv(link);
}
}

static constexpr auto read_socket = __real__ZN7esphome6socket13TcpClientLink4readEPhm;
// NOLINTEND

namespace {

constexpr std::chrono::microseconds BEACON_INTERVAL{102400};

struct LinkInsides : TcpClientLink {
  static size_t unread(TcpClientLink &link) {
    int count = 0;
    ::ioctl((link.*&LinkInsides::sock_)->get_fd(), FIONREAD, &count);
    return count;
  }
};

}  // namespace

SimulatedRadio &radio() {
  static SimulatedRadio instance;
  return instance;
}

void SimulatedRadio::set_dozing(bool dozing) {
  this->dozing_ = dozing;
  if (!dozing && !this->waiting_.empty())
    this->wake_loop_in(0);
}

ssize_t SimulatedRadio::read(TcpClientLink &link, uint8_t *out, size_t size) {
  if (!link.connected())
    return 0;
  this->collect_(link);
  if (!this->waiting_.empty() && (!this->dozing_ || Clock::now() >= this->beacon_at_)) {
    this->on_burst(this->waiting_.size());
    this->delivered_ += std::exchange(this->waiting_, {});
  }
  if (this->waiting_.empty() && this->delivered_.empty()) {
    // Only a read finds the end of the stream, which must not overtake the data.
    uint8_t first;
    const ssize_t count = read_socket(&link, &first, 1);
    if (count <= 0)
      return count;
    this->delivered_ += static_cast<char>(first);
  }
  const size_t count = this->delivered_.copy(reinterpret_cast<char *>(out), size);
  this->delivered_.erase(0, count);
  return count;
}

void SimulatedRadio::forget() {
  this->waiting_.clear();
  this->delivered_.clear();
}

void SimulatedRadio::collect_(TcpClientLink &link) {
  const size_t count = LinkInsides::unread(link);
  if (count == 0)
    return;
  if (this->waiting_.empty()) {
    const auto now = Clock::now();
    this->beacon_at_ = now - now.time_since_epoch() % BEACON_INTERVAL + BEACON_INTERVAL;
    if (this->dozing_)
      this->wake_loop_in(std::chrono::ceil<std::chrono::milliseconds>(this->beacon_at_ - now).count() + 1);
  }
  std::string bytes(count, '\0');
  bytes.resize(std::max<ssize_t>(read_socket(&link, reinterpret_cast<uint8_t *>(bytes.data()), count), 0));
  this->waiting_ += bytes;
}

}  // namespace esphome::simulator
