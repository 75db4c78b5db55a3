#pragma once

#include <string>

#include "esphome/core/helpers.h"

#include "wire.h"

namespace esphome::kai {

/// What YAML can act on.
struct Triggers {
  LazyCallbackManager<void()> on_start;
  LazyCallbackManager<void(std::string)> on_state;
  LazyCallbackManager<void(std::string)> on_heard;
  LazyCallbackManager<void()> on_reply;
  LazyCallbackManager<void(std::string)> on_caption;
  LazyCallbackManager<void(Card)> on_card;
  LazyCallbackManager<void(std::string)> on_end;
  LazyCallbackManager<void(bool)> on_link;
  LazyCallbackManager<void(Card)> on_notice;
  LazyCallbackManager<void()> on_sleep;
};

}  // namespace esphome::kai
