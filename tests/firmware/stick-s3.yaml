# The least that puts the component on an ESP32-S3. It would not work on a real
# stick, whose power rails and codec need drivers.

substitutions:
  stack_size: 16384

packages:
  kai: !include ../../esphome/packages/kai.yaml

external_components:
  - source: ../../esphome/components

esp32:
  variant: esp32s3
  flash_size: 8MB
  framework:
    type: esp-idf
    advanced:
      loop_task_stack_size: ${stack_size}

psram:
  mode: octal
  speed: 80MHz

logger:

wifi:
  ap:

spi:
  clk_pin: 40
  mosi_pin: 39

display:
  - platform: mipi_spi
    model: ST7789V
    cs_pin: 41
    dc_pin:
      number: 45
      ignore_strapping_warning: true
    dimensions:
      width: 135
      height: 240
      offset_width: 52
      offset_height: 40
    rotation: 90
    # Without this or a lambda, the driver has no buffer to draw in.
    auto_clear_enabled: true
    update_interval: never

binary_sensor:
  - platform: gpio
    id: talk_button
    pin:
      number: 11
      inverted: true

i2s_audio:
  i2s_mclk_pin: 18
  i2s_bclk_pin: 17
  i2s_lrclk_pin: 15

microphone:
  - platform: i2s_audio
    adc_type: external
    i2s_din_pin: 16

speaker:
  - platform: i2s_audio
    dac_type: external
    i2s_dout_pin: 14
    sample_rate: 24000
