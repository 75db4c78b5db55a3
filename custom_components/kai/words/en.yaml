# Kai's English. `sentences` is in hassil's format, with an intent for each tool, and
# a slot for each of the tool's fields. `phrases` are Python format strings.

# Patterns for what is said around a question. Speech-to-text spells the name many ways.
asides:
  - '^((hey|hi|hello|ok|okay|so|um+|uh|er|well|and|oh|kai|ky|kye|kay|chi)[,.!]? )+'
  - '([,.]? (thanks|thank you|kai))+[.!?]?$'

sentences:
  skip_words:
    - please
    - can you tell me
    - could you tell me
    - do you know
    - i'd like to know
    - i want to know
    - tell me
    - give me
    - at home
    - here
    - exactly
  lists:
    day:
      wildcard: true
  expansion_rules:
    when: "(when|[at] what time)"
    # Speech-to-text often drops the "s" of "when's", and joins "sun set".
    when_is: "(<when> [is|was|will be|does|will|did]|when's|what time's|(what's|what is) the time (of|for)|(what's|what is) [the] time)"
    what_is: "(what's|what is|what was|what will be)"
    sunrise: "(sunrise|sun rise|sun-rise|sunup|sun up)"
    sunset: "(sunset|sun set|sun-set|sundown|sun down)"
    rise: "(rise|rises|rising|come up|comes up|coming up)"
    set: "(set|sets|setting|go down|goes down|going down)"
    will: "(does|did|will|is)"
  intents:
    get_light:
      data:
        - sentences:
            - "[<when_is>|<what_is>] [the] [next] <sunrise> [time] [{day}]"
            - "[<when_is>|<what_is>] {day}'s <sunrise> [time]"
            - "<when> [will] [the] <sunrise> (is|be|will be) [{day}]"
            - "<when> [<will>] the sun [going to|gonna|will] [be] <rise> [{day}]"
            - "{day} <when_is> [the] <sunrise>"
          slots: { about: sunrise }
        - sentences:
            - "[<when_is>] (dawn|daybreak|first light) [{day}]"
            - "<when> (does|will) it (get|be|start getting) light [outside|out] [{day}]"
          slots: { about: first_light }
        - sentences:
            - "[<when_is>] (dusk|nightfall|last light) [{day}]"
            - "<when> (does|will) it (get|be|start getting) dark [outside|out] [{day}]"
            - "how long [is it|do i have|do we have] (until|till|before) [it gets|it's] dark"
          slots: { about: last_light }
        - sentences:
            - "[<when_is>|<what_is>] [the] [next] <sunset> [time] [{day}]"
            - "[<when_is>|<what_is>] {day}'s <sunset> [time]"
            - "<when> [will] [the] <sunset> (is|be|will be) [{day}]"
            - "<when> [<will>] the sun [going to|gonna|will] [be] <set> [{day}]"
            - "(has|did) the sun (set|gone down|go down) [yet|already]"
            - "{day} <when_is> [the] <sunset>"
            - "how long [is it|do i have|do we have] (until|till|before) (<sunset>|the sun sets)"
          slots: { about: sunset }
        - sentences:
            - "[<when_is>|<when> are|what are] [the] (<sunrise> and <sunset>|<sunset> and <sunrise>) [time|times] [{day}]"
            - "<when> <will> the sun rise and set [{day}]"
            - "(<what_is>|how's|how is) the daylight [like] [{day}]"
        - sentences:
            - "[<when_is>|<when> are] [the] [next] golden hour[s] [{day}]"
            - "<when> [does|will] [the] golden hour (is|be|start|starts|begin|begins|end|ends) [{day}]"
          slots: { about: golden_hour }
        - sentences:
            - "[<when_is>|<when> are] [the] [next] blue hour[s] [{day}]"
            - "<when> [does|will] [the] blue hour (is|be|start|starts|begin|begins|end|ends) [{day}]"
          slots: { about: blue_hour }
        - sentences:
            - "[<what_is>] [the] (moon phase|moon's phase|phase of the moon) [{day}]"
            - "what phase is the moon [in] [{day}]"
            - "(<what_is>|how's|how is) the moon (like|doing) [{day}]"
            - "how (full|bright) (is|will) the moon [be] [{day}]"
            - "is (it|there) a full moon [{day}]"
          slots: { about: moon }

phrases:
  okay: Okay.
  # Words that a command can lose without meaning another device.
  idle_words: [again, and, back, bit, dark, damn, get, go, going, have, here, i, "i'd", "i'm", it, "it's", just, let,
    "let's", like, little, make, me, my, need, now, our, pop, put, quickly, really, right, s, so, some, those, to, us,
    want, we, will, would, you]
  list: "{others} and {last}"
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  time:
    am: "{hour12}:{minute:02} AM"
    pm: "{hour12}:{minute:02} PM"
    am_sharp: "{hour12} AM"
    pm_sharp: "{hour12} PM"
  day:
    yesterday: yesterday
    today: today
    tomorrow: tomorrow
    weekday: "on {weekday}"
    date: "on {weekday}, {month} {day}"
    date_and_year: "on {month} {day}, {year}"
  day_label:
    yesterday: Yesterday
    today: Today
    tomorrow: Tomorrow
    weekday: "{weekday}"
    date: "{weekday:.3} {month:.3} {day}"
    date_and_year: "{month:.3} {day}, {year}"

  home:
    title: Done
    done: "{name}"
    failed: "Failed: {name}"
    unknown: 'I don''t know a device or area called "{name}", so I did nothing.'

  guard:
    title: Not by voice
    hint: Use Home Assistant
    lock: "I can't unlock {name} by voice. Please use Home Assistant for that."
    cover: "I can't open {name} by voice. Please use Home Assistant for that."
    alarm_control_panel: "I can't disarm {name} by voice. Please use Home Assistant for that."

  light:
    name:
      first_light: First light
      sunrise: Sunrise
      sunset: Sunset
      last_light: Last light
      golden_hour: Golden hour
      blue_hour: Blue hour
    is: "{name} {day} is {time}."
    was: "{name} {day} was {time}."
    none: "There is no {name} {day}."
    at: "at {time}"
    after_midnight: "after midnight, at {time}"
    span: "from {start} to {end}"
    polar_day: "The sun stays up all day {day}."
    polar_night: "The sun doesn't rise {day}."
    moon: "The moon {day} is {phase}, {lit} percent lit."
    phase:
      new_moon: new
      waxing_crescent: a waxing crescent
      first_quarter: at first quarter
      waxing_gibbous: waxing gibbous
      full_moon: full
      waning_gibbous: waning gibbous
      last_quarter: at last quarter
      waning_crescent: a waning crescent
    card:
      sunrise: "Sunrise {time}"
      sunset: "Sunset {time}"
      no_sunrise: No sunrise
      no_sunset: No sunset
      golden: "Gold {start}–{end}"
      moon: "Moon {lit}% lit"

  # A title and a hint make the card. The speech is said where there is a voice, and
  # is the answer to a typed question.
  problem:
    bad_key:
      title: Bad Gemini key
      hint: Enter a new key for Kai in Home Assistant.
      speech: Google refused the Gemini key. Please enter a new one in Home Assistant.
    bad_model:
      title: Unknown model
      hint: Choose another Gemini model in Kai's options.
      speech: Google doesn't have that Gemini model. Please choose another in Kai's options.
    quota:
      title: Out of quota
      hint: The Gemini key's quota is used up. Try later.
      speech: The Gemini key's quota is used up. Please try again later.
    no_network:
      title: No network
      hint: Home Assistant can't reach Gemini.
      speech: I can't reach Gemini. Please check the internet connection.
    gemini_failed:
      title: Gemini failed
      hint: Please ask again.
      speech: Something went wrong at Gemini. Please ask again.
    no_answer:
      title: No answer
      hint: Gemini did not reply. Please ask again.
      speech: Gemini didn't reply. Please ask again.
    token_cap:
      title: Daily cap reached
      hint: Gemini is off until midnight. See Kai's options.
      speech: I've used today's Gemini tokens. You can raise the cap in Kai's options.
    nothing_heard:
      title: I heard nothing
      hint: Hold the button while you talk.
      speech: I didn't get a question.
    too_long:
      title: Too long
      hint: Keep a question under 4,000 characters.
      speech: That is too long for me. Please keep a question under 4,000 characters.
    no_pipeline:
      title: No pipeline
      hint: Choose an Assist pipeline in Kai's options.
      speech: My Assist pipeline is gone. Please choose another in Kai's options.
    no_speech_engine:
      title: No speech engine
      hint: Add Whisper and Piper to Assist, or give Kai a Gemini key.
      speech: I have no speech engine. Add Whisper and Piper to Assist, or give me a Gemini key.
    speech_failed:
      title: Speech engine failed
      hint: Check Assist's speech-to-text and text-to-speech.
      speech: The speech engine failed. Please check it in Home Assistant.
    no_agent:
      title: I can't answer that
      hint: Add a Gemini key to Kai, or an AI agent to Assist.
      speech: I can't answer that yet. For general questions, give me a Gemini key, or add an AI agent to my Assist pipeline.
    unguarded_agent:
      title: Agent not guarded
      hint: It could unlock doors. See Repairs in Home Assistant.
      speech: I won't ask my AI agent while it could unlock your doors. Please see Repairs in Home Assistant.
    agent_failed:
      title: Agent failed
      hint: Assist's AI agent gave no answer.
      speech: My AI agent gave no answer. Please check it in Home Assistant.
    restarted:
      title: Kai restarted
      hint: Please ask again.
      speech: I was restarted before I could answer. Please ask again.
    unexpected:
      title: Something broke
      hint: Home Assistant's log has the details.
      speech: Something broke. Home Assistant's log has the details.
