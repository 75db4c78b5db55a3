"""Kai: a push-to-talk voice satellite with a face."""

# ESPHome does not mark itself as typed.
# mypy: disable-error-code="import-untyped"

from esphome import automation
import esphome.codegen as cg
from esphome.components import (
    audio,
    binary_sensor,
    display,
    esp32,
    font,
    microphone,
    socket,
    speaker,
)
import esphome.config_validation as cv
from esphome.const import (
    CONF_BUTTON,
    CONF_DISPLAY,
    CONF_ENCRYPTION,
    CONF_ID,
    CONF_MICROPHONE,
    CONF_SPEAKER,
)
from esphome.core import CORE
import esphome.final_validate as fv
from esphome.types import ConfigType

DEPENDENCIES = ["api", "binary_sensor", "display", "font", "microphone", "speaker"]
AUTO_LOAD = ["audio", "noise", "socket"]

CONF_LABEL_FONT = "label_font"
CONF_TEXT_FONT = "text_font"
CONF_TITLE_FONT = "title_font"

QUESTION_SAMPLE_RATE = 16000
# Opus runs in the main loop, whose default of 8 KB it can fill by itself.
MIN_LOOP_STACK_BYTES = 16384

kai_ns = cg.esphome_ns.namespace("kai")
Kai = kai_ns.class_("Kai", cg.Component)
Card = kai_ns.struct("Card")

TRIGGERS = tuple(
    automation.CallbackAutomation(key, f"add_{key}_callback", args)
    for key, args in {
        "on_start": [],
        "on_state": [(cg.std_string, "state")],
        "on_heard": [(cg.std_string, "text")],
        "on_reply": [],
        "on_caption": [(cg.std_string, "text")],
        "on_card": [(Card, "card")],
        "on_end": [(cg.std_string, "outcome")],
        "on_link": [(cg.bool_, "linked")],
    }.items()
)


def _request_opus(config: ConfigType) -> ConfigType:
    """Ask during validation, since the audio component may be generated first."""
    audio.request_opus_support()
    return config


CONFIG_SCHEMA = cv.All(
    cv.Schema(
        {
            cv.GenerateID(): cv.declare_id(Kai),
            cv.Required(CONF_BUTTON): cv.use_id(binary_sensor.BinarySensor),
            cv.Optional(
                CONF_MICROPHONE, default={}
            ): microphone.microphone_source_schema(),
            cv.GenerateID(CONF_SPEAKER): cv.use_id(speaker.Speaker),
            cv.GenerateID(CONF_DISPLAY): cv.use_id(display.Display),
            cv.Required(CONF_TEXT_FONT): cv.use_id(font.Font),
            cv.Required(CONF_TITLE_FONT): cv.use_id(font.Font),
            cv.Required(CONF_LABEL_FONT): cv.use_id(font.Font),
            **{
                cv.Optional(trigger.conf_key): automation.validate_automation({})
                for trigger in TRIGGERS
            },
        }
    ).extend(cv.COMPONENT_SCHEMA),
    cv.only_on(["esp32", "host"]),
    socket.consume_sockets(1, "kai"),
    _request_opus,
)


def _validate_device(config: ConfigType) -> ConfigType:
    """Refuse a device on which Kai would build and then not work."""
    device = fv.full_config.get()
    if CONF_ENCRYPTION not in device["api"]:
        raise cv.Invalid("Kai's link uses the API key: add 'encryption:' to 'api:'")
    for option in ("custom_services", "homeassistant_services"):
        if not device["api"][option]:
            raise cv.Invalid(f"Pairing needs '{option}: true' under 'api:'")
    if not CORE.is_esp32:
        return config
    if "psram" not in device:
        raise cv.Invalid("Kai keeps questions and answers in PSRAM: add 'psram:'")
    advanced = device["esp32"]["framework"]["advanced"]
    if advanced["loop_task_stack_size"] < MIN_LOOP_STACK_BYTES:
        raise cv.Invalid(
            f"Opus needs a 'loop_task_stack_size' of at least {MIN_LOOP_STACK_BYTES} "
            "under 'esp32: framework: advanced:'"
        )
    return config


FINAL_VALIDATE_SCHEMA = cv.All(
    cv.Schema(
        {
            cv.Required(
                CONF_MICROPHONE
            ): microphone.final_validate_microphone_source_schema(
                "kai", sample_rate=QUESTION_SAMPLE_RATE
            )
        },
        extra=cv.ALLOW_EXTRA,
    ),
    _validate_device,
)


def _configure_opus() -> None:
    if CORE.is_host:
        cg.add_build_flag("-I/usr/include/opus")
        cg.add_build_flag("-lopus")
    else:
        # In floating point, an ESP32-S3 encodes speech more slowly than it is spoken.
        esp32.add_idf_sdkconfig_option("CONFIG_OPUS_FLOATING_POINT", False)


async def to_code(config: ConfigType) -> None:
    """Generate the component."""
    var = cg.new_Pvariable(config[CONF_ID])
    await cg.register_component(var, config)
    socket.require_tcp_client_link()
    _configure_opus()

    source = config[CONF_MICROPHONE]
    cg.add(
        var.set_microphone(
            await microphone.microphone_source_to_code(source),
            await cg.get_variable(source[CONF_MICROPHONE]),
        )
    )
    cg.add(var.set_speaker(await cg.get_variable(config[CONF_SPEAKER])))
    cg.add(var.set_button(await cg.get_variable(config[CONF_BUTTON])))
    cg.add(var.set_display(await cg.get_variable(config[CONF_DISPLAY])))
    cg.add(
        var.set_fonts(
            await cg.get_variable(config[CONF_TEXT_FONT]),
            await cg.get_variable(config[CONF_TITLE_FONT]),
            await cg.get_variable(config[CONF_LABEL_FONT]),
        )
    )
    await automation.build_callback_automations(var, config, TRIGGERS)
