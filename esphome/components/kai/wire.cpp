#include "wire.h"

#include <algorithm>

namespace esphome::kai::wire {

namespace {

constexpr uint8_t FRAME_INDICATOR = 0x01;
constexpr uint8_t OUTCOME_FAILED = 1;

enum class Downlink : uint8_t { WELCOME = 0x81, WORKING, HEARD, SPEECH, CAPTION, CARD, FINISH };

/// Reads fields in order. Past the end it yields empty ones and remembers, so a caller checks once.
class Fields {
 public:
  explicit Fields(Bytes bytes) : rest_(bytes) {}

  Bytes bytes(size_t count) {
    if (count > this->rest_.size()) {
      this->complete_ = false;
      return {};
    }
    const Bytes taken = this->rest_.first(count);
    this->rest_ = this->rest_.subspan(count);
    return taken;
  }
  uint32_t number(size_t size) {
    uint32_t value = 0;
    for (uint8_t byte : this->bytes(size))
      value = value << 8 | byte;
    return value;
  }
  Bytes rest() const { return this->rest_; }
  bool complete() const { return this->complete_; }

 protected:
  Bytes rest_;
  bool complete_{true};
};

std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char *>(bytes.data()), bytes.size()}; }

std::optional<Curve> read_curve(Fields &fields) {
  const Bytes points = fields.bytes(fields.number(1));
  if (points.empty())
    return std::nullopt;
  Curve curve;
  if (const uint8_t now = fields.number(1); now < points.size())
    curve.now = now;
  const size_t marks = fields.number(1);
  for (size_t i = 0; i < marks; i++) {
    const uint8_t point = fields.number(1);
    const std::string_view label = as_text(fields.bytes(fields.number(1)));
    if (i < MAX_CURVE_MARKS && point < points.size())
      curve.marks.push_back({point, std::string(label)});
  }
  if (points.size() < MIN_CURVE_POINTS || points.size() > MAX_CURVE_POINTS)
    return std::nullopt;
  curve.points.assign(points.begin(), points.end());
  return curve;
}

Card read_card(Fields &fields) {
  Card card;
  const uint32_t icon = fields.number(1);
  card.icon = icon <= static_cast<uint32_t>(Icon::NOTE) ? static_cast<Icon>(icon) : Icon::NONE;
  card.title = as_text(fields.bytes(fields.number(1)));
  for (uint32_t left = fields.number(1); left > 0; left--) {
    const std::string_view line = as_text(fields.bytes(fields.number(1)));
    if (card.lines.size() < MAX_CARD_LINES)
      card.lines.emplace_back(line);
  }
  if (!fields.rest().empty())
    card.curve = read_curve(fields);
  return card;
}

decltype(Message::body) read_body(Downlink type, Fields &fields) {
  switch (type) {
    case Downlink::WELCOME:
      return Welcome{};
    case Downlink::WORKING:
      return Working{};
    case Downlink::HEARD:
      return Heard{as_text(fields.rest())};
    case Downlink::SPEECH:
      return Speech{fields.rest()};
    case Downlink::CAPTION: {
      const uint32_t at_ms = fields.number(4);
      return Caption{at_ms, as_text(fields.rest())};
    }
    case Downlink::CARD:
      return read_card(fields);
    case Downlink::FINISH:
      return Finish{fields.number(1) == OUTCOME_FAILED};
  }
  return Unknown{};
}

uint8_t *put_number(uint8_t *out, uint32_t value, size_t size) {
  while (size-- > 0)
    *out++ = static_cast<uint8_t>(value >> 8 * size);
  return out;
}

}  // namespace

Prologue make_prologue(const Mac &mac) {
  Prologue prologue{'k', 'a', 'i', '-', 'l', 'i', 'n', 'k', 'K', 'A', 'I', FORMAT_VERSION};
  std::copy(mac.begin(), mac.end(), prologue.end() - mac.size());
  return prologue;
}

std::span<uint8_t> FrameReader::space() {
  const size_t end = FRAME_HEADER_SIZE + (this->filled_ < FRAME_HEADER_SIZE ? 0 : this->body_size_());
  return {this->buffer_.data() + this->filled_, end - this->filled_};
}

FrameReader::Result FrameReader::advance(size_t count) {
  this->filled_ += count;
  if (this->filled_ < FRAME_HEADER_SIZE)
    return Result::INCOMPLETE;
  const size_t size = this->body_size_();
  if (this->buffer_[0] != FRAME_INDICATOR || size == 0 || size > MAX_FRAME_BODY)
    return Result::INVALID;
  return this->filled_ == FRAME_HEADER_SIZE + size ? Result::COMPLETE : Result::INCOMPLETE;
}

size_t write_message(std::span<uint8_t> out, Uplink type, uint8_t turn, std::initializer_list<uint32_t> numbers,
                     Bytes packet) {
  const size_t payload_size = 4 * numbers.size() + packet.size();
  if (MESSAGE_HEADER_SIZE + payload_size > out.size())
    return 0;
  uint8_t *at = out.data();
  *at++ = static_cast<uint8_t>(type);
  *at++ = turn;
  at = put_number(at, payload_size, 2);
  for (uint32_t number : numbers)
    at = put_number(at, number, 4);
  std::copy(packet.begin(), packet.end(), at);
  return MESSAGE_HEADER_SIZE + payload_size;
}

size_t message_size(Bytes bytes) { return MESSAGE_HEADER_SIZE + (bytes[2] << 8 | bytes[3]); }

bool read_message(Bytes &frame, Message &message) {
  Fields outer(frame);
  const auto type = static_cast<Downlink>(outer.number(1));
  message.turn = outer.number(1);
  Fields payload(outer.bytes(outer.number(2)));
  message.body = read_body(type, payload);
  frame = outer.rest();
  return outer.complete() && payload.complete();
}

}  // namespace esphome::kai::wire
