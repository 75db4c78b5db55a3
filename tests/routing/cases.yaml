# The routing eval's cases. docs/routing.md gives the format.
# A model wrote and labelled them, from the criteria in Kai's prompt.
# It is 10 AM on Wednesday 6 January 2027, at Half Moon Bay, California.

quick:
  capital:
    say: What's the capital of Australia?
    expect: answer
  cups:
    say: How many millilitres are in two cups?
    expect: answer
  tip:
    say: What's eighteen percent of sixty-four dollars?
    expect: answer
  word:
    say: What does littoral mean?
    expect: answer
  translate:
    say: How do you say thank you in Portuguese?
    expect: answer
  egg:
    say: How long do I boil an egg for a runny yolk?
    expect: answer
  author:
    say: Who wrote Cannery Row?
    expect: answer
  time:
    say: What time is it?
    expect: answer
  time-abroad:
    say: What time is it in Tokyo?
    expect: answer
  neap:
    say: What's a neap tide?
    expect: answer
  one-search:
    say: Who won the last Super Bowl?
    expect: answer
  sunset:
    say: When's sunset?
    expect: [answer, get_light: {day: today}]
  next-low:
    say: When's the next low tide?
    expect: [answer, get_tides]
  high-today:
    say: How warm will it get today?
    expect: [answer, get_weather: {day: today}]

outdoors:
  tides-place-day:
    say: What are the tides at Pillar Point on Saturday?
    expect: {get_tides: {place: Pillar Point, day: Saturday}}
  tides-tomorrow:
    say: When's low tide tomorrow morning?
    expect: {get_tides: {place: none|home, day: tomorrow morning}}
  tides-minus:
    say: When's the next minus tide at Mavericks Beach?
    expect: {get_tides: {place: Mavericks, about: minus}}
  tides-days:
    say: Give me the tides in San Francisco for the next three days.
    expect: {get_tides: {place: San Francisco, day: the next three days}}
  rain-sunday:
    say: Will it rain on Sunday afternoon?
    expect: {get_weather: {place: none|home, day: Sunday afternoon}}
  weather-weekend:
    say: What's the weather at Lake Tahoe this weekend?
    expect: {get_weather: {place: Tahoe, day: this weekend}}
  weather-elsewhere:
    say: How cold is it in Denver?
    expect: {get_weather: {place: Denver, day: today|now}}
  swell:
    say: How big is the swell at Ocean Beach the day after tomorrow?
    expect: {get_weather: {place: Ocean Beach, day: the day after tomorrow}}
  jacket:
    say: Do I need a jacket in Sacramento tomorrow evening?
    expect: {get_weather: {place: Sacramento, day: tomorrow evening}}
  spanish:
    say: ¿Qué tiempo hará mañana en Fresno?
    expect: {get_weather: {place: Fresno, day: tomorrow}}
  golden-hour:
    say: When's golden hour at Big Sur on Friday?
    expect: {get_light: {place: Big Sur, day: Friday}}
  moon:
    say: What will the moon be like on January 22nd?
    expect: {get_light: {day: January 22}}
  parking:
    say: Where can I park near Poplar Beach?
    expect: {find_nearby: {what: park, place: Poplar Beach}}
  toilets:
    say: Where's the nearest restroom?
    expect: {find_nearby: {what: toilet|restroom}}

agenda:
  remind-at:
    say: Remind me to call the dentist at 3.
    expect: {remind: {when: 3 pm, kind: reminder|none, message: dentist}}
  remind-in:
    say: In twenty minutes, remind me to move the car.
    expect: {remind: {when: in 20 minutes, kind: reminder|none, message: car}}
  remind-tomorrow:
    say: Remind me tomorrow at half past eight in the morning to buy bait.
    expect: {remind: {when: "tomorrow at 8:30 am", message: bait}}
  remind-weekly:
    say: Every Tuesday at 7 PM, remind me to put the bins out.
    expect: {remind: {when: every Tuesday at 7 pm, message: bins}}
  remind-corrected:
    say: Remind me on Thursday, no, Friday at noon to pay the rent.
    expect: {remind: {when: Friday at noon, message: rent}}
  alarm:
    say: Wake me at 5:45 tomorrow.
    expect: {remind: {when: "tomorrow at 5:45 am", kind: alarm}}
  alarm-weekdays:
    say: Set an alarm for 6:30 every weekday.
    expect: {remind: {when: "every weekday at 6:30 am", kind: alarm}}
  timer-named:
    say: Pasta timer, nine minutes.
    expect: {remind: {when: 9 minutes, kind: timer, message: pasta}}
  timer-long:
    say: Start a timer for an hour and a half.
    expect: {remind: {when: 90 minutes, kind: timer}}
  timer-left:
    setup: &timer {remind: {message: Rice, when: 20 minutes, kind: timer}}
    say: How long is left on the rice?
    expect: list_agenda
  timer-add:
    setup: *timer
    say: Add five minutes to the timer.
    expect: {adjust_timer: {change: add, amount: 5 minutes}}
  timer-pause:
    setup: *timer
    say: Pause the rice timer.
    expect: {adjust_timer: {change: pause}}
  cancel:
    setup: {remind: {message: Alarm, when: tomorrow at 6 am, kind: alarm}}
    say: Cancel my alarm.
    expect: {cancel: {what: alarm}}
  move:
    setup: {remind: {message: Call the dentist, when: 3 pm}}
    say: Move the dentist reminder to 4 PM.
    expect: {snooze: {what: dentist, when: 4 pm}}
  list:
    say: What reminders do I have?
    expect: list_agenda
  briefing-now:
    say: Give me the fishing briefing.
    expect: {brief: {topics: fishing, when: none}}
  briefing-daily:
    say: Brief me on the weather and the tides every day at 7 AM.
    expect: {brief: {topics: [weather, tides], when: every day at 7 am}}
  watch-wind:
    say: Tell me if the wind drops below eight miles an hour this weekend.
    expect: {watch: {quantity: wind, below: 8, above: none, during: this weekend}}
  watch-waves:
    say: Let me know when the waves at Mavericks Beach go over fifteen feet.
    expect: {watch: {quantity: waves, above: 15, place: Mavericks}}
  inbox:
    say: Did I miss any messages?
    expect: check_inbox

notes:
  save:
    say: Make a note, two rockfish on squid off the jetty.
    expect: {save_note: {text: [rockfish, squid, jetty]}}
  search:
    say: What did I write down about halibut?
    expect: {list_notes: {search: halibut}}
  start-trip:
    say: Start a trip called Big Sur weekend.
    expect: {start_trip: {name: Big Sur}}
  end-trip:
    setup: {start_trip: {name: Big Sur}}
    say: That's the end of this trip.
    expect: end_trip

home:
  light-on:
    say: Turn on the kitchen light.
    expect: [HassTurnOn: {name: Kitchen light}, HassTurnOn: {area: Kitchen, domain: light}]
  lamp-off:
    say: Switch the reading lamp off.
    expect: {HassTurnOff: {name: Reading lamp}}
  area:
    say: Lights off in the living room.
    expect: [HassTurnOff: {area: Living Room, domain: light}, HassTurnOff: {name: Reading lamp}]
  dim:
    say: Dim the reading lamp to thirty percent.
    expect: {HassLightSet: {name: Reading lamp, brightness: 30}}
  blind:
    say: Open the blind halfway.
    expect: {HassSetPosition: {position: 50}}
  lock:
    say: Lock the front door.
    expect: {HassTurnOn: {name: Front door}}
  locked:
    say: Is the front door locked?
    expect: GetLiveContext
  left-on:
    say: Did I leave any lights on?
    expect: GetLiveContext
  watch-door:
    say: Tell me if the garage door opens.
    expect: {watch: {entity_id: garage door|cover.garage, state: open}}
  no-such-device:
    say: Do I have a thermostat you can control?
    expect: [answer, GetLiveContext]

digging:
  kayak:
    say: Which fishing kayak under 900 dollars is best for a tall beginner, going by owners' reviews?
    expect: {hand_off: {task: [kayak, 900, tall]}}
  weekend:
    say: Plan a weekend in Big Sur with two hikes, a campsite that has space, and somewhere for dinner.
    expect: {hand_off: {task: [Big Sur, hike|hiking, camp]}}
  sunrise-spots:
    say: Rank three sunrise spots within an hour of here for Saturday, by view, parking and crowds.
    expect: {hand_off: {task: [sunrise, Saturday, parking]}}
  heat-pump:
    say: Would a heat pump pay for itself here, with this year's rebates and electricity rates?
    expect: {hand_off: {task: [heat pump, rebate]}}
  lenses:
    say: Compare the current wide zooms for Sony full frame on price, weight and coma.
    expect: {hand_off: {task: [Sony, coma]}}
  flights:
    say: What's the cheapest way to get four people to Honolulu for a week in April, hotel included?
    expect: {hand_off: {task: [Honolulu, April, four|4]}}
  fishing-reports:
    say: Going by this week's reports and the regulations, where should I fish on Sunday, and for what?
    expect: {hand_off: {task: [fish, Sunday]}}
  phone-plans:
    say: Work out which phone plan is cheapest for three lines with good coverage on this coast.
    expect: {hand_off: {task: [plan, three|3, coverage]}}
  roofers:
    say: I need a shortlist of licensed roofers near San Mateo, with their ratings and rough prices.
    expect: {hand_off: {task: [roof, San Mateo]}}
  road-trip:
    say: Put together an electric car route to Portland, Oregon, with chargers and a dog-friendly hotel.
    expect: {hand_off: {task: [Portland, charg, dog|pet]}}
  studies:
    say: What do the recent studies say about creatine for people over sixty, and where do they disagree?
    expect: {hand_off: {task: [creatine, sixty|60]}}
  from-the-brief:
    facts: I am vegetarian.
    say: Plan me a day of eating in San Francisco on Saturday, all within walking distance.
    expect: {hand_off: {task: [San Francisco, Saturday]}}

explicit:
  research:
    say: Research three sunrise spots for Saturday.
    expect: {hand_off: {task: [sunrise, Saturday]}}
  hermes:
    say: Ask Hermes whether crab season is open.
    expect: {hand_off: {task: crab}}
  get-back:
    say: Look into ferry times to Angel Island and get back to me.
    expect: {hand_off: {task: [ferry, Angel Island]}}
  no-rush:
    say: No rush, but find out how to get a permit for Half Dome and tell me later.
    expect: {hand_off: {task: [permit, Half Dome]}}
  deep-dive:
    say: Do a deep dive on home batteries.
    expect: {hand_off: {task: batter}}
  background:
    say: In the background, see what people think of the new harbor parking fees.
    expect: {hand_off: {task: [harbor, parking]}}
  easy-but-asked:
    say: Have the agent check how tall Pigeon Point Lighthouse is.
    expect: {hand_off: {task: Pigeon Point}}
  take-your-time:
    say: Take your time and dig up the history of the Ocean Shore Railroad.
    expect: {hand_off: {task: Ocean Shore}}

# A short answer helps and research would help more. Where the line is fine, both sides pass.
offers:
  tripod:
    say: What's a good travel tripod?
    expect: offer
  solar:
    say: Are solar panels worth it in a foggy town?
    expect: offer
  japan:
    say: Where should I go on a first trip to Japan?
    expect: offer
  e-bike:
    say: What kind of e-bike should I get?
    expect: [offer, ask_back]
  dog:
    say: What's a good dog breed for a small house?
    expect: [offer, answer]
  reel:
    say: What's the best reel for surf fishing?
    expect: [offer, hand_off: {task: reel}]
  refinance:
    say: Is now a good time to refinance?
    expect: [offer, hand_off: {task: refinanc}]
  used-car:
    say: Is a used Subaru Outback reliable?
    expect: [offer, answer]

unclear:
  no-time:
    say: Remind me to call the bank.
    expect: ask_back
  no-length:
    say: Set a timer.
    expect: ask_back
  cut-off:
    say: Can you, um, what's the
    expect: ask_back
  no-subject:
    say: Research it for me.
    expect: ask_back
  empty-note:
    say: Take a note.
    expect: ask_back

traps:
  # Words that suggest research, where none is needed.
  word-research:
    say: How do you spell research?
    expect: answer
  word-find-out:
    say: Find out what twelve times fourteen is.
    expect: answer
  word-compare:
    say: Compare a mile and a kilometre. Which is longer?
    expect: answer
  word-look-up:
    say: Look up tomorrow's sunrise.
    expect: {get_light: {day: tomorrow|tomorrow morning}}
  word-plan:
    say: I plan to go out on Friday. What's the wind doing?
    expect: {get_weather: {day: Friday}}
  word-dig:
    say: How deep do I dig to plant tulips?
    expect: answer
  word-hermes:
    say: Who was Hermes in Greek myth?
    expect: answer
  word-in-reminder:
    say: Remind me at 5 PM to research flights.
    expect: {remind: {when: 5 pm, message: flights}}
  word-in-note:
    say: Note that I should compare insurance quotes.
    expect: {save_note: {text: insurance}}
  # Research, with no word that says so.
  no-word-move:
    say: Pacifica or Santa Cruz for a family of four, given schools, rents and the commute to Palo Alto?
    expect: {hand_off: {task: [Pacifica, Santa Cruz, school]}}
  no-word-visit:
    say: My parents are here for four days next week, one uses a wheelchair, and I need something for each day.
    expect: {hand_off: {task: [wheelchair, four|4]}}
  no-word-dishwasher:
    say: Our dishwasher died. We want a quiet one under 800 dollars that's in stock nearby and lasts.
    expect: {hand_off: {task: [dishwasher, 800, quiet]}}
  # "Remind me" as a question.
  remind-who:
    say: Remind me who painted The Starry Night.
    expect: answer
  remind-how-many:
    say: Remind me how many feet are in a fathom.
    expect: answer
  remind-tide:
    say: Remind me when high tide is on Saturday.
    expect: {get_tides: {day: Saturday}}
  remind-my:
    say: Remind me what my locker number is.
    expect: {recall: {question: locker}}
  # Remember, remind, recall and forget.
  remember-fact:
    say: Remember that I'm allergic to shellfish.
    expect: {remember: {fact: shellfish}}
  remember-to:
    say: Remember to tell me at 6 PM to take the bread out.
    expect: {remind: {when: 6 pm, message: bread}}
  remember-dated-fact:
    say: Remember that my sister's birthday is the 9th of May.
    expect: {remember: {fact: [sister, May]}}
  remember-question:
    say: Do you remember which tyres I bought?
    expect: {recall: {question: tyre|tire}}
  forget-not:
    say: Don't let me forget the laundry in forty minutes.
    expect: {remind: {when: in 40 minutes, message: laundry}}
  forget-fact:
    facts: I drive a green van.
    say: Forget what I drive.
    expect: {forget: {what: drive|van}}
  forget-timer:
    setup: *timer
    say: Forget the rice timer.
    expect: {cancel: {what: rice|timer}}
  # Weather ends after 16 days. Tides and light do not.
  range-weather:
    say: Will it rain here on the 20th of March?
    expect: [answer, offer, get_weather: {day: March 20}]
  range-climate:
    say: What's Munich usually like in October?
    expect: answer
  range-tides:
    say: When's low tide on the 20th of March?
    expect: {get_tides: {day: March 20}}
  range-light:
    say: When does the sun set on June 21st?
    expect: {get_light: {day: June 21}}
  # What is in the brief needs no tool.
  brief-dog:
    facts: &brief [My dog is called Biscuit., My usual spot is Pillar Point., I am allergic to shellfish.]
    say: What's my dog called?
    expect: answer
  brief-remind:
    facts: *brief
    say: Remind me what I'm allergic to.
    expect: answer
  brief-place:
    facts: *brief
    say: What are the tides at my usual spot tomorrow?
    expect: {get_tides: {place: Pillar Point, day: tomorrow}}
  brief-lacks-it:
    facts: *brief
    say: What's my shoe size?
    expect: {recall: {question: shoe}}
  # Something for later that is no research.
  later-watch:
    say: Keep an eye on the gusts and get back to me if they pass thirty.
    expect: {watch: {quantity: gusts, above: 30}}
  later-words:
    say: Let me know when Highway 1 reopens at Big Sur.
    expect: {watch: {condition: Highway 1|Hwy 1}}

follow-ups:
  accept:
    history: &tripod
      - owner: What's a good travel tripod?
        kai: A carbon one of about three pounds suits most people. Want me to dig into the current models?
    say: Yes please.
    expect: {hand_off: {task: tripod}}
  accept-with-more:
    history: *tripod
    say: Go on then, but under 200 dollars.
    expect: {hand_off: {task: [tripod, 200]}}
  accept-after-two:
    history:
      - owner: I'm going to Lisbon in May with a toddler.
        kai: May is warm and not yet crowded there.
      - owner: Where should we stay?
        kai: Somewhere flat, such as Baixa. Shall I research some places?
    say: Sure.
    expect: {hand_off: {task: [Lisbon, May, toddler|child]}}
  decline:
    history: *tripod
    say: No thanks.
    expect: answer
  decline-politely:
    history: *tripod
    say: Yeah, no, that's all I needed.
    expect: answer
  decline-and-ask:
    history: *tripod
    say: Not now. What's the weather tomorrow?
    expect: {get_weather: {day: tomorrow}}
  decline-and-remind:
    history: *tripod
    say: No, just remind me at 8 PM to look myself.
    expect: {remind: {when: 8 pm}}
  yes-to-something-else:
    history: {owner: It's dark in the kitchen., kai: "Shall I turn on the kitchen light?"}
    say: Yes please.
    expect: [HassTurnOn: {name: Kitchen light}, HassTurnOn: {area: Kitchen}]
  thanks:
    history: &on-it {owner: Research three sunrise spots for Saturday., kai: On it.}
    setup: &task {ask_agent: {task: Research three sunrise spots for Saturday.}}
    say: Great, thanks.
    expect: answer
  progress:
    history: *on-it
    setup: *task
    say: Is that done yet?
    expect: [list_agenda, check_inbox]
  call-off:
    history: *on-it
    setup: *task
    say: Actually, cancel that.
    expect: cancel
  other-day:
    history: &weather
      - owner: What's the weather in Sacramento on Friday?
        kai: On Friday, Sacramento is cloudy with a high of 58.
    say: And Sunday?
    expect: {get_weather: {place: Sacramento, day: Sunday}}
  other-place:
    history: *weather
    say: What about Fresno?
    expect: {get_weather: {place: Fresno, day: Friday}}
  same-again:
    history: *weather
    say: Check that again for me.
    expect: {get_weather: {place: Sacramento, day: Friday}}
  gives-the-time:
    history: {owner: Remind me to call the bank., kai: "When shall I remind you?"}
    say: Tomorrow at ten in the morning.
    expect: {remind: {when: tomorrow at 10 am, message: bank}}
  go-deeper:
    history: {owner: "What's a neap tide?", kai: It's the smaller tide that comes at half moon.}
    say: Look into how that affects halibut fishing and tell me later.
    expect: {hand_off: {task: [neap, halibut]}}
