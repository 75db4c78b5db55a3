#include "simulator.h"

#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "esphome/components/api/api_server.h"
#include "esphome/core/application.h"
#include "esphome/core/log.h"

namespace esphome::simulator {

static const char *const TAG = "simulator";

static const char *setting(const char *name) {
  const char *value = std::getenv(name);
  if (value == nullptr) {
    std::fprintf(stderr, "%s is not set\n", name);
    std::_Exit(EXIT_FAILURE);
  }
  return value;
}

/// Read up to the next space or newline. False once the socket has ended.
static bool read_word(int socket, std::string &word) {
  word.clear();
  for (char letter; ::recv(socket, &letter, 1, 0) == 1; word += letter) {
    if (letter == ' ' || letter == '\n')
      return true;
  }
  return false;
}

// The linker sends calls of esphome::get_mac_address_raw() here.
extern "C" void __wrap__ZN7esphome19get_mac_address_rawEPh(uint8_t *mac) {  // NOLINT
  if (!parse_hex(setting("KAI_MAC"), mac, MAC_ADDRESS_SIZE)) {
    std::fputs("KAI_MAC must be 12 hexadecimal digits\n", stderr);
    std::_Exit(EXIT_FAILURE);
  }
}

void Simulator::setup() {
  this->socket_ = std::atoi(setting("KAI_CONTROL_FD"));
  api::global_api_server->set_port(std::atoi(setting("KAI_API_PORT")));
  this->button_->publish_initial_state(false);
  std::thread([this] { this->read_commands_(); }).detach();
  this->defer([this] { this->report("ready"); });
}

void Simulator::loop() {
  std::unique_lock lock(this->mutex_);
  std::deque<Command> commands = std::exchange(this->commands_, {});
  lock.unlock();
  for (Command &command : commands)
    this->carry_out_(command);

  lock.lock();
  if (this->events_.empty())
    return;
  // A slow driver must not stall the firmware, so whatever does not fit waits here.
  const ssize_t sent = ::send(this->socket_, this->events_.data(), this->events_.size(), MSG_DONTWAIT);
  if (sent > 0)
    this->events_.erase(0, sent);
}

void Simulator::report(std::string_view name, std::string_view payload, Clock::time_point at) {
  const auto nanoseconds = std::chrono::nanoseconds(at.time_since_epoch()).count();
  std::lock_guard lock(this->mutex_);
  this->events_.append(name);
  this->events_.append(" " + std::to_string(nanoseconds) + " " + std::to_string(payload.size()) + "\n");
  this->events_.append(payload);
}

void Simulator::report_card(const kai::Card &card) {
  std::string fields = std::to_string(static_cast<int>(card.icon)) + '\0' + card.title;
  for (const std::string &line : card.lines)
    fields += '\0' + line;
  this->report("card", fields);
  if (card.curve.has_value())
    this->report_curve_(*card.curve);
}

void Simulator::report_end(std::string_view outcome) {
  const Recording recording = this->speaker_->take_recording();
  if (recording.first_sample_at.has_value())
    this->report("reply", recording.pcm, *recording.first_sample_at);
  this->report("underruns", std::to_string(recording.underruns));
  this->report("end", outcome);
}

void Simulator::report_curve_(const kai::Curve &curve) {
  std::string fields;
  for (uint8_t point : curve.points)
    fields += std::to_string(point) + ' ';
  fields += '\0' + (curve.now.has_value() ? std::to_string(*curve.now) : "");
  for (const kai::Curve::Mark &mark : curve.marks)
    fields += '\0' + std::to_string(mark.point) + ' ' + mark.label;
  this->report("curve", fields);
}

void Simulator::read_commands_() {
  // Not through stdio, whose lock on a blocked stream would hold up exit().
  std::string name, size;
  while (read_word(this->socket_, name) && read_word(this->socket_, size)) {
    std::string payload(std::stoul(size), '\0');
    if (!payload.empty() && ::recv(this->socket_, payload.data(), payload.size(), MSG_WAITALL) <= 0)
      break;
    {
      std::lock_guard lock(this->mutex_);
      this->commands_.push_back({name, std::move(payload), Clock::now()});
    }
    App.wake_loop_threadsafe();
  }
  ::kill(::getpid(), SIGTERM);
}

void Simulator::carry_out_(Command &command) {
  if (command.name == "press" || command.name == "release") {
    this->button_->publish_state(command.name == "press");
    this->report(command.name, {}, command.at);
  } else if (command.name == "say") {
    this->microphone_->say(std::move(command.payload), [this] {
      this->report("say");
      App.wake_loop_threadsafe();
    });
  } else if (command.name == "screenshot") {
    this->kai_->refresh_display();
    this->display_->take_snapshot(command.payload.c_str());
    this->report(command.name);
  } else {
    ESP_LOGE(TAG, "Unknown command '%s'", command.name.c_str());
  }
}

}  // namespace esphome::simulator
