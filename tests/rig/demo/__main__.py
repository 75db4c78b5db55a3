"""The demo's command line. Its help is at the top of scripts/demo."""

import argparse
import asyncio
from contextlib import asynccontextmanager
import os
from pathlib import Path
import signal
import sys

from tests.rig import audio
from tests.rig.command import progress, scratch_folder
from tests.rig.hass import USERNAME
from tests.rig.home import run_home
from tests.rig.process import RigError
from tests.rig.speech import run_speech

from . import remote, terminal
from .exchange import Owner
from .window import show_stick

_WELCOME = """
Kai is up, in a home at Half Moon Bay, California.

  Open {hass.url} and log in as {user} with the password {hass.password}
  Home Assistant's log is {hass.log}

It opens on Kai's card, which you can talk to, beside the simulated stick.
To ask the stick from here, type a question such as "When is sunset today?"
or "Turn on the kitchen light", or press Enter to ask aloud.
From another terminal:

  scripts/demo --ask "When is sunset today?" --out answer

Ctrl-C stops the demo and deletes its home."""


def _parse_arguments():
    parser = argparse.ArgumentParser("scripts/demo", add_help=False)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--ask", metavar="TEXT")
    source.add_argument("--say", metavar="FILE", type=Path)
    parser.add_argument("--out", metavar="DIR", type=Path)
    arguments = parser.parse_args()
    if arguments.ask is not None and not any(map(str.isalnum, arguments.ask)):
        parser.error("--ask needs words to say")
    if arguments.say and not arguments.say.exists():
        parser.error(f"--say: there is no file {arguments.say}")
    if arguments.out:
        if not (arguments.ask or arguments.say):
            parser.error("--out needs --ask or --say")
        try:
            arguments.out.mkdir(parents=True, exist_ok=True)
        except OSError as err:
            parser.error(f"--out: cannot make {arguments.out}: {err.strerror}")
    return arguments


@asynccontextmanager
async def _run_demo():
    # Taken out of the environment, so that it reaches only Kai's config flow.
    api_key = os.environ.pop("GEMINI_API_KEY", "").strip()
    with scratch_folder("kai-demo-") as folder:
        progress("Starting Whisper and Piper")
        async with run_speech(folder) as speech:
            brain = "Gemini" if api_key else "Whisper and Piper"
            progress(f"Building the firmware, and starting Home Assistant with {brain}")
            async with run_home(folder, speech, api_key=api_key) as home:
                progress("Adopting the stick")
                adopted = await home.adopt_stick()
                yield home.hass, Owner(adopted.stick, speech, folder)


async def _stay_up():
    with remote.claim() as listener:
        async with (
            _run_demo() as (hass, owner),
            show_stick(hass, owner),
            asyncio.TaskGroup() as tasks,
        ):
            print(_WELCOME.format(hass=hass, user=USERNAME), flush=True)
            tasks.create_task(remote.serve(listener, owner))
            tasks.create_task(terminal.converse(owner))


async def _read_recording(path):
    try:
        pcm = await audio.read(path)
    except RigError as err:
        raise RigError(f"{path} cannot be read as audio: {err}") from None
    if not pcm:
        raise RigError(f"{path} holds no audio")
    return pcm


async def _ask_once(question, out):
    if exchange := await remote.ask(question):
        progress("Asked the demo that is already up")
    else:
        async with _run_demo() as (_, owner):
            progress("Asking")
            exchange = await owner.ask(question)
    if out:
        exchange.write(out)
        print(exchange.describe())
        progress(f"Wrote reply.wav, screen.png and turn.json in {out}")
    else:
        await terminal.present(exchange)


async def _main(arguments):
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        loop.add_signal_handler(number, task.cancel, number)
    try:
        if arguments.say:
            await _ask_once(await _read_recording(arguments.say), arguments.out)
        elif arguments.ask:
            await _ask_once(arguments.ask, arguments.out)
        else:
            await _stay_up()
    except asyncio.CancelledError as cancelled:
        # Being stopped is how a demo that stays up is meant to end.
        return 128 + cancelled.args[0] if arguments.ask or arguments.say else 0
    except (RuntimeError, OSError) as err:
        return f"error: {err}"
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(_main(_parse_arguments())))
