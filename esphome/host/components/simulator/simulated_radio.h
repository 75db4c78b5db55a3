#pragma once

#include <functional>
#include <string>

#include "esphome/components/socket/tcp_client_link.h"

#include "clock.h"

namespace esphome::simulator {

/// Stands between the link and its socket. In modem sleep, what arrives waits at the access point for the next beacon.
class SimulatedRadio {
 public:
  /// Called with the size of each burst, in either direction.
  std::function<void(size_t)> on_burst;
  /// Asks for a pass of the main loop after so many milliseconds.
  std::function<void(uint32_t)> wake_loop_in;

  void set_dozing(bool dozing);
  ssize_t read(socket::TcpClientLink &link, uint8_t *out, size_t size);
  void forget();

 protected:
  void collect_(socket::TcpClientLink &link);

  bool dozing_{false};
  std::string waiting_;
  Clock::time_point beacon_at_;
  std::string delivered_;
};

/// The linker sends the link's reads and writes through this one.
SimulatedRadio &radio();

}  // namespace esphome::simulator
