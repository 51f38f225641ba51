# English pairs that no public source has, or has cleanly. They are model-labelled. Dictionaries carry them into other
# languages. Commas part the items, and a slash the two sides of a pair.
opposites:
  interface: >-
    upload/download, sign in/sign out, log in/log out, login/logout, log on/log off, check in/check out, zoom in/zoom out,
    opt in/opt out, fade in/fade out, turn on/turn off, switch on/switch off, power on/power off, on/off, enable/disable,
    enabled/disabled, show/hide, shown/hidden, visible/hidden, visible/invisible, expand/collapse, expanded/collapsed,
    import/export, imported/exported, undo/redo, cut/paste, copy/paste, add/remove, added/removed, create/delete,
    created/deleted, insert/delete, save/discard, keep/discard, accept/decline, accept/reject, accepted/rejected,
    approve/reject, approved/denied, allow/deny, allow/block, allowed/blocked, allowed/forbidden, grant/revoke,
    confirm/cancel, start/stop, started/stopped, start/end, start/finish, play/pause, pause/resume, suspend/resume,
    open/close, opened/closed, connect/disconnect, connected/disconnected, online/offline, lock/unlock, locked/unlocked,
    mute/unmute, follow/unfollow, subscribe/unsubscribe, install/uninstall, mount/unmount, pin/unpin, select/deselect,
    check/uncheck, group/ungroup, link/unlink, attach/detach, block/unblock, archive/unarchive, publish/unpublish,
    compress/extract, compress/decompress, encrypt/decrypt, encode/decode, activate/deactivate, active/inactive,
    maximize/minimize, maximum/minimum, max/min, increase/decrease, upgrade/downgrade, next/previous, forward/back,
    forward/backward, first/last, top/bottom, left/right, up/down, upper/lower, above/below, before/after,
    ascending/descending, newest/oldest, newer/older, new/old, earlier/later, earliest/latest, horizontal/vertical,
    horizontally/vertically, portrait/landscape, width/height, row/column, rows/columns, header/footer, input/output,
    inbox/outbox, incoming/outgoing, inbound/outbound, send/receive, sent/received, sender/recipient, source/target,
    source/destination, read/write, read/unread, public/private, local/remote, internal/external, client/server,
    parent/child, foreground/background, light/dark, uppercase/lowercase, prefix/suffix, superscript/subscript,
    include/exclude, included/excluded, required/optional, automatic/manual, automatically/manually, valid/invalid,
    success/failure, succeeded/failed, available/unavailable, supported/unsupported, known/unknown, secure/insecure,
    trusted/untrusted, limited/unlimited, always/never, all/none, yes/no, true/false, more/less, more/fewer, most/least,
    larger/smaller, bigger/smaller, longer/shorter, faster/slower, higher/lower, highest/lowest, high/low, long/short,
    large/small, with/without, inside/outside, join/leave, enter/exit, merge/split, push/pull, press/release,
    backup/restore, primary/secondary, basic/advanced, simple/advanced, temporary/permanent, temporarily/permanently,
    absolute/relative, static/dynamic, wired/wireless, free/paid, empty/full, used/free, busy/idle, complete/incomplete,
    correct/incorrect, clockwise/counterclockwise, indent/outdent, raise/lower, move up/move down, scroll up/scroll down,
    page up/page down, volume up/volume down, speed up/slow down, rewind/fast forward, like/dislike, upvote/downvote,
    request/response, question/answer, assign/unassign, register/unregister, load/unload, charging/discharging,
    today/yesterday, today/tomorrow, yesterday/tomorrow, beginning/end, front/back, positive/negative, major/minor,
    global/local, single/multiple, same/different, equal/unequal, greater/less, at least/at most, found/lost
  direction: >-
    borrow/lend, buy/sell, give/take, give/receive, teach/learn, bring/take, come/go, arrive/depart, arrive/leave,
    ask/answer, lead/follow, win/lose, earn/spend, save/spend, pay/receive, deposit/withdraw, inherit/bequeath,
    immigrate/emigrate, immigration/emigration, immigrant/emigrant, inhale/exhale, throw/catch, speak/listen, hire/fire,
    attack/defend, chase/flee, precede/follow, ascend/descend, rise/fall, rise/sink, climb/descend, take off/land,
    put on/take off, get on/get off, go in/go out, go up/go down, sit down/stand up, fall asleep/wake up, pick up/put down,
    dress/undress, pack/unpack, tie/untie, fold/unfold, cover/uncover, wrap/unwrap, fill/empty, embark/disembark,
    inflate/deflate, absorb/emit, attract/repel, multiply/divide, add/subtract, expand/contract, freeze/melt,
    heat/cool, tighten/loosen, lengthen/shorten, strengthen/weaken, widen/narrow, accelerate/brake, advance/retreat,
    buyer/seller, lender/borrower, creditor/debtor, employer/employee, landlord/tenant, teacher/student, host/guest,
    doctor/patient, plaintiff/defendant, donor/recipient, producer/consumer, predator/prey, winner/loser, master/servant,
    ancestor/descendant, predecessor/successor, importer/exporter, speaker/listener, writer/reader, leader/follower,
    purchase/sale, arrival/departure, entrance/exit, supply/demand, income/expense, revenue/expenditure, profit/loss,
    credit/debit, asset/liability, surplus/deficit, inflation/deflation, deposit/withdrawal, wholesale/retail,
    cause/effect, offence/defence, attack/defense, upstream/downstream, uphill/downhill, upstairs/downstairs,
    sunrise/sunset, dawn/dusk, high tide/low tide, transmitter/receiver, intake/exhaust, anode/cathode
  everyday: >-
    wet/dry, clean/dirty, heavy/light, hard/soft, thick/thin, fat/thin, wide/narrow, deep/shallow, tall/short, near/far,
    early/late, cheap/expensive, loud/quiet, noisy/silent, bright/dark, sharp/blunt, rough/smooth, tight/loose,
    straight/crooked, sweet/bitter, sweet/sour, raw/cooked, fresh/stale, fresh/rotten, warm/cool, alive/dead,
    awake/asleep, healthy/sick, safe/dangerous, beautiful/ugly, clever/stupid, wise/foolish, brave/cowardly, kind/cruel,
    polite/rude, generous/stingy, honest/dishonest, lazy/diligent, proud/humble, calm/nervous, guilty/innocent,
    right/wrong, better/worse, best/worst, many/few, much/little, often/rarely, everything/nothing, everyone/nobody,
    everywhere/nowhere, here/there, together/apart, present/absent, married/single, drunk/sober, hungry/full,
    wild/tame, natural/artificial, real/fake, modern/ancient, urban/rural, foreign/domestic, legal/illegal,
    possible/impossible, useful/useless, careful/careless, necessary/unnecessary, common/rare, simple/complex,
    interesting/boring, clear/vague, transparent/opaque, solid/hollow, flexible/rigid, stable/unstable, odd/even,
    singular/plural, male/female, masculine/feminine, senior/junior, superior/inferior, optimistic/pessimistic,
    voluntary/compulsory, direct/indirect, formal/informal, fair/unfair, lucky/unlucky, comfortable/uncomfortable,
    friendly/hostile, harmful/harmless, fertile/barren, abundant/scarce, concave/convex, acute/chronic,
    benign/malignant, symptomatic/asymptomatic, organic/inorganic, soluble/insoluble, acidic/alkaline, analog/digital,
    indoor/outdoor, inner/outer, interior/exterior, northern/southern, eastern/western, east/west, over/under,
    quickly/slowly, well/badly, forwards/backwards, upwards/downwards, already/not yet, for/against, plus/minus,
    life/death, birth/death, friend/enemy, truth/lie, joy/sorrow, hope/despair, pleasure/pain, health/illness,
    wealth/poverty, strength/weakness, courage/fear, victory/defeat, reward/punishment, praise/criticism, virtue/vice,
    heaven/hell, angel/devil, order/chaos, noise/silence, light/darkness, heat/cold, past/future, morning/evening,
    noon/midnight, youth/old age, adult/child, boy/girl, husband/wife, father/mother, son/daughter, brother/sister,
    uncle/aunt, nephew/niece, king/queen, prince/princess, bride/groom, grandfather/grandmother, majority/minority,
    advantage/disadvantage, presence/absence, freedom/slavery, marriage/divorce, safety/danger, knowledge/ignorance,
    employment/unemployment, agreement/disagreement, growth/decline, addition/subtraction, multiplication/division,
    numerator/denominator, synonym/antonym, vowel/consonant, theory/practice, quality/quantity, floor/ceiling,
    flood/drought, hero/villain, amateur/professional, hypertension/hypotension, artery/vein, latitude/longitude,
    privatization/nationalization, centralization/decentralization, construction/demolition, laugh/cry, live/die,
    remember/forget, find/lose, build/destroy, break/repair, appear/disappear, agree/disagree, succeed/fail, pass/fail,
    allow/forbid, admit/deny, praise/blame, reward/punish, help/harm, hide/reveal, begin/end, continue/stop,
    sit/stand, sleep/wake, work/rest, stay/leave, float/sink, unite/divide, gather/scatter, improve/worsen,
    grow/shrink, obey/disobey, trust/distrust, encourage/discourage, whisper/shout, smile/frown, hit/miss,
    capture/release, convict/acquit, support/oppose, create/destroy, marry/divorce, hello/goodbye,
    good morning/good night
# A kind, and things of that kind which exclude each other.
kinds:
  mammal: lion, tiger, bear, wolf, fox, deer, rabbit, monkey, elephant, giraffe, zebra, camel, whale, dolphin, squirrel, hedgehog, kangaroo, leopard, otter, rat
  animal: cow, pig, sheep, goat, horse, donkey, chicken, duck, dog, cat, mouse, snake, frog, lion, bear, wolf, rabbit, monkey, turtle, spider
  bird: owl, eagle, pigeon, crow, parrot, swan, goose, duck, penguin, peacock, stork, woodpecker, falcon, ostrich, seagull, flamingo, vulture, nightingale
  fish: shark, tuna, trout, cod, herring, carp, eel, sardine, mackerel, catfish, pike
  insect: bee, wasp, butterfly, mosquito, beetle, grasshopper, cockroach, dragonfly, moth, flea, termite, ladybug
  reptile: snake, lizard, crocodile, turtle, chameleon, iguana
  snake: cobra, viper, python, rattlesnake
  rodent: mouse, rat, squirrel, hamster, beaver, porcupine
  dog: poodle, bulldog, terrier, greyhound, dachshund, collie
  seafood: shrimp, lobster, crab, oyster, mussel, squid, octopus
  livestock: cattle, sheep, goat, pig
  tree: pine, birch, maple, willow, beech, cedar, palm, poplar, elm, fir, cypress, eucalyptus, baobab
  flower: tulip, lily, daisy, sunflower, orchid, lotus, jasmine, carnation, poppy, daffodil
  plant: fern, moss, cactus, bamboo, grass, ivy, nettle, reed
  fruit: pear, orange, lemon, grape, peach, plum, cherry, mango, pineapple, watermelon, apricot, fig, papaya, pomegranate, strawberry, coconut
  berry: strawberry, raspberry, blueberry, blackberry, cranberry, gooseberry
  vegetable: potato, onion, cabbage, cucumber, spinach, lettuce, eggplant, pumpkin, cauliflower, broccoli, radish, celery, turnip, leek, beet
  cereal: wheat, rice, barley, rye, oats, maize, millet, sorghum
  crop: wheat, cotton, sugarcane, soybean, tobacco, maize, cassava, rapeseed, flax
  legume: pea, lentil, chickpea, soybean, bean
  nut: walnut, almond, hazelnut, cashew, pistachio, chestnut
  spice: pepper, cinnamon, ginger, cumin, turmeric, saffron, nutmeg, cardamom, clove
  herb: basil, parsley, mint, thyme, rosemary, dill, oregano
  meat: beef, pork, mutton, veal, venison, chicken
  dairy product: cheese, butter, yogurt, cream
  food: bread, cheese, soup, rice, meat, egg, pizza, salad, sausage, pasta, honey, sandwich
  dessert: cake, pudding, ice cream, pie
  meal: breakfast, lunch, dinner
  drink: tea, coffee, juice, milk, wine, lemonade, water, cocoa
  alcoholic drink: wine, beer, vodka, whisky, rum, brandy, cider, gin
  sauce: ketchup, mayonnaise, soy sauce, gravy
  furniture: table, bed, sofa, desk, wardrobe, cupboard, stool, bookcase, armchair, bench
  tool: saw, screwdriver, wrench, pliers, drill, chisel, axe, shovel, rake, hoe, sickle
  cutlery: knife, fork, spoon
  cookware: frying pan, saucepan, kettle, wok
  container: bottle, box, jar, barrel, bucket, basket, bag, can
  appliance: refrigerator, oven, dishwasher, washing machine, toaster, vacuum cleaner, microwave, blender
  device: telephone, camera, printer, keyboard, scanner, microphone, loudspeaker, router, projector
  computer: laptop, server, tablet, mainframe
  measuring instrument: thermometer, barometer, ruler, voltmeter, speedometer, stopwatch
  optical instrument: telescope, microscope, binoculars, periscope
  machine: tractor, crane, excavator, bulldozer, pump, lathe, combine harvester, sewing machine
  vehicle: bus, truck, bicycle, motorcycle, train, tram, tractor, van, scooter, ambulance
  aircraft: airplane, helicopter, glider, airship, balloon
  boat: canoe, yacht, ferry, kayak, barge, sailboat
  ship: tanker, warship, cargo ship, cruise ship, icebreaker
  weapon: sword, rifle, spear, bow, cannon, dagger, bomb, missile, grenade
  clothing: trousers, skirt, dress, coat, jacket, sweater, sock, glove, scarf, hat, blouse, shorts
  footwear: boot, sandal, slipper, sneaker
  jewelry: ring, necklace, bracelet, earring, brooch
  fabric: silk, wool, linen, velvet, denim, satin
  material: wood, plastic, glass, leather, rubber, paper, concrete, clay
  building: school, hospital, library, museum, hotel, factory, castle, theater, prison, barn, palace, warehouse
  place of worship: church, mosque, synagogue, temple
  room: kitchen, bedroom, bathroom, living room, dining room, classroom, cellar, attic
  shop: bakery, pharmacy, bookshop, supermarket, butcher shop, shoe shop
  settlement: city, village, town, hamlet
  road: highway, alley, avenue, lane
  body of water: river, lake, sea, pond, bay, lagoon
  landform: mountain, valley, plateau, plain, island, peninsula, canyon, dune
  natural disaster: earthquake, flood, hurricane, tsunami, drought, avalanche, landslide
  precipitation: rain, snow, hail, sleet
  celestial body: star, planet, comet, asteroid, moon
  planet: Mars, Venus, Jupiter, Saturn, Neptune, Uranus, Earth
  continent: Africa, Asia, Europe, Australia, Antarctica, South America, North America
  ocean: Atlantic, Pacific, Indian Ocean, Arctic Ocean
  country: Spain, Italy, China, Japan, India, Brazil, Russia, Canada, Mexico, Egypt, Poland, Sweden, Austria, Australia, Iran, Iraq, Kenya, Nigeria, Slovakia, Slovenia, Switzerland, Portugal, Greece, Ukraine, Pakistan, Vietnam
  city: London, Paris, Berlin, Rome, Moscow, Tokyo, Beijing, Madrid, Cairo, Vienna, Delhi, Istanbul
  language: English, German, Spanish, Russian, Chinese, Arabic, Hindi, Japanese, Italian, Portuguese, Dutch, Swedish, Korean, Turkish, Latin, Greek
  religion: Christianity, Islam, Buddhism, Hinduism, Judaism, Sikhism
  currency: dollar, euro, yen, rupee, ruble, peso, franc
  color: yellow, black, white, brown, purple, pink, gray, orange, blue, green, red
  shape: circle, square, triangle, oval, hexagon, cube, sphere, cone, cylinder, pyramid
  number: two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fifteen, twenty, thirty, forty, fifty, hundred, thousand, million, billion
  ordinal number: first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth
  day of the week: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
  month: January, February, March, April, June, July, August, September, October, November, December
  season: spring, summer, autumn, winter
  unit of time: second, minute, hour, day, week, month, year, century, decade
  time of day: morning, afternoon, evening, night
  unit of length: meter, kilometer, centimeter, millimeter, mile, inch
  unit of measurement: gram, kilogram, liter, meter, volt, watt, ampere, ton, hectare
  unit of information: byte, kilobyte, megabyte, gigabyte
  direction: north, east, south, west, northeast, southwest
  metal: gold, silver, copper, zinc, tin, aluminum, nickel, platinum, mercury, titanium, iron
  alloy: steel, bronze, brass
  gas: oxygen, hydrogen, nitrogen, helium, methane, carbon dioxide, chlorine, ozone
  chemical element: carbon, sulfur, sodium, potassium, calcium, phosphorus, iodine, uranium, magnesium, silicon
  gemstone: diamond, ruby, emerald, sapphire, amethyst, opal
  rock: granite, marble, limestone, basalt, sandstone, slate
  fuel: coal, gasoline, diesel, kerosene, firewood, natural gas, peat
  renewable energy: solar energy, wind energy, hydroelectric power, geothermal energy
  particle: electron, proton, neutron, photon
  nutrient: protein, fat, carbohydrate, vitamin
  body part: arm, leg, head, hand, foot, knee, elbow, shoulder, neck, nose, ear, eye, mouth, finger, toe, ankle, wrist, chin
  organ: heart, liver, lung, kidney, brain, stomach, spleen, pancreas, bladder, intestine
  bone: skull, rib, femur, tibia, vertebra, collarbone
  finger: thumb, index finger, middle finger, ring finger, little finger
  body fluid: blood, saliva, urine, sweat, bile
  disease: malaria, diabetes, asthma, tuberculosis, cholera, measles, influenza, pneumonia, hepatitis, leprosy, rabies, smallpox, arthritis
  symptom: fever, cough, headache, nausea, diarrhea, dizziness, rash, fatigue
  injury: fracture, burn, bruise, sprain
  microorganism: virus, bacterium, yeast, amoeba
  medicine: antibiotic, aspirin, insulin, vaccine, laxative, sedative
  doctor: surgeon, pediatrician, cardiologist, psychiatrist, dermatologist, neurologist, gynecologist
  sense: sight, hearing, smell, taste, touch
  emotion: fear, joy, sadness, shame, envy, surprise, disgust, pride, guilt
  relative: uncle, cousin, grandmother, nephew, sister, father, daughter, grandson
  profession: lawyer, nurse, engineer, teacher, architect, accountant, pilot, journalist, dentist, pharmacist
  craftsman: carpenter, blacksmith, tailor, potter, plumber, shoemaker, weaver, mason
  artist: painter, sculptor, poet, dancer, musician
  musician: pianist, violinist, guitarist, drummer, singer
  scientist: physicist, chemist, biologist, geologist, astronomer
  military rank: general, colonel, captain, lieutenant, sergeant, corporal
  ruler: king, emperor, sultan, pharaoh
  musical instrument: piano, guitar, flute, drum, trumpet, cello, harp, saxophone, clarinet, accordion
  music: jazz, opera, blues, reggae, hip hop
  dance: waltz, tango, ballet, samba, polka
  sport: tennis, basketball, volleyball, swimming, boxing, golf, hockey, baseball, cricket, skiing, wrestling, cycling, rugby
  game: chess, poker, checkers, dominoes, backgammon
  toy: doll, kite, teddy bear, puzzle
  art: painting, sculpture, photography, poetry, architecture
  science: physics, chemistry, biology, geology, astronomy, psychology, economics, linguistics
  mathematics: algebra, geometry, arithmetic, calculus, trigonometry
  arithmetic operation: addition, multiplication, division
  publication: book, newspaper, magazine, brochure
  book: novel, dictionary, textbook, atlas, encyclopedia, cookbook
  document: passport, contract, invoice, certificate, receipt, diploma, visa
  writing implement: pen, pencil, chalk, crayon
  part of speech: noun, verb, adjective, adverb, pronoun, preposition, conjunction
  punctuation mark: comma, colon, semicolon, question mark, exclamation mark, hyphen, apostrophe
  grammatical case: nominative, accusative, genitive, dative
  crime: murder, theft, fraud, arson, bribery, kidnapping, smuggling, blackmail
  punishment: imprisonment, fine, exile, death penalty
  form of government: democracy, monarchy, dictatorship, oligarchy
  ideology: socialism, liberalism, fascism, conservatism, anarchism
  law: criminal law, civil law, tax law, maritime law, labor law
  tax: income tax, sales tax, property tax, inheritance tax, customs duty
  insurance: health insurance, life insurance, car insurance, fire insurance
  payment: salary, rent, pension, tip, dividend
  means of payment: cash, credit card, cheque, bank transfer
  organization: company, trade union, political party, charity, club
  school: primary school, secondary school, driving school, music school
  armed forces: army, navy, air force
  industry: mining, tourism, construction, fishing, forestry, banking
  transport: air transport, rail transport, road transport, sea transport
  pollution: air pollution, water pollution, noise pollution, soil pollution
  holiday: Christmas, Easter, New Year, Passover
  ceremony: wedding, funeral, baptism, coronation
  software: browser, operating system, compiler, spreadsheet, word processor
  media: audio, video, image, text
  font style: bold, italic, underline
  credential: password, username, fingerprint
  chart: bar chart, pie chart, line chart, histogram
  move: walk, swim, fly, crawl, jump
  cook: boil, fry, bake, grill, steam
  speak: whisper, shout, mumble
# A whole, and its parts.
parts:
  car: engine, brake, steering wheel, tire, windshield, bumper, headlight, gearbox
  bicycle: pedal, saddle, handlebar, wheel, chain
  airplane: wing, cockpit, propeller, fuselage
  ship: deck, mast, anchor, rudder, hull, sail
  train: locomotive, carriage
  house: roof, wall, door, window, kitchen, chimney, staircase, balcony
  room: ceiling, floor, wall
  door: handle, hinge, lock
  church: altar, steeple
  city: street, district, suburb
  tree: branch, trunk, leaf, root, bark
  flower: petal, stem, pollen
  forest: tree
  fruit: seed, peel
  egg: yolk, shell
  body: head, arm, leg, skin, heart
  head: ear, forehead, skull, face
  face: nose, mouth, cheek, chin, eye
  eye: pupil, retina, eyelid, cornea
  mouth: tongue, tooth, lip
  hand: finger, thumb, palm
  arm: elbow, wrist, forearm
  leg: knee, thigh, ankle
  foot: toe, heel
  skeleton: bone, skull, rib, spine
  atom: electron, proton, nucleus
  bird: wing, beak, feather
  fish: fin, gill
  cow: horn, udder, hoof
  horse: mane, hoof, tail
  elephant: tusk
  cat: paw, claw, tail
  book: page, chapter, cover
  sentence: word
  word: syllable
  alphabet: letter
  poem: stanza, verse
  computer: processor, keyboard, screen, memory, hard disk
  telephone: battery, screen, microphone
  camera: lens, shutter
  guitar: string
  clock: dial, pendulum
  knife: blade, handle
  shirt: sleeve, collar, button, pocket
  shoe: sole, heel, shoelace
  bed: mattress
  bottle: cork
  lamp: light bulb
  ladder: rung
  gun: trigger, barrel
  engine: piston, cylinder, valve
  mountain: summit, slope
  volcano: crater
  solar system: planet, sun
  galaxy: star
  country: province
  army: soldier, regiment
  team: player
  orchestra: musician
  fleet: ship
  year: month
  hour: minute
  website: web page
# A word, and words that go with it but are neither its kind, its part nor its rival.
associations:
  # WordNet files every wheeled vehicle under `container`.
  container: car, truck, van, bicycle, motorcycle, wagon, cart, locomotive, ambulance, taxi, scooter, bulldozer, jeep,
    tram, carriage, forklift, ship, port, cargo
  teacher: school, lesson, blackboard
  student: university, exam, homework
  nurse: hospital, patient, bandage
  dentist: tooth
  farmer: field, tractor, harvest
  baker: bread, oven, flour
  cook: kitchen, recipe
  fisherman: net, fish, boat
  pilot: airplane, airport
  driver: road, license
  judge: court, verdict, law
  police: crime, prison
  soldier: war, uniform, rifle
  priest: church, prayer
  king: crown, throne, palace
  painter: brush, canvas
  author: book, novel
  singer: song, microphone
  actor: film, stage, theater
  tailor: needle, cloth
  carpenter: wood, saw
  barber: hair, razor
  postman: letter, envelope
  baby: cradle, diaper, milk
  bee: honey, hive, flower
  sheep: wool, shepherd
  hen: egg
  spider: web
  bird: nest, cage, sky
  horse: saddle, stable, rider
  dog: leash, bone
  fish: water, aquarium
  camel: desert
  rain: umbrella, cloud, puddle
  snow: winter, ski
  sun: heat, shadow, summer
  night: moon, sleep, dream
  sea: salt, beach, ship
  river: bridge
  fire: smoke, ash, firefighter
  key: door
  pen: ink, paper
  hammer: nail
  needle: thread
  bow: arrow
  cup: coffee, tea
  soup: spoon, bowl
  wine: grape, bottle, vineyard
  bread: butter, wheat
  soap: bath, towel
  bed: pillow, sleep, blanket
  shoe: foot
  glove: hand
  hat: head
  glasses: eye
  clock: time
  thermometer: temperature
  camera: photograph
  library: book, librarian
  market: price, customer
  train: station, ticket, railway
  car: garage, gasoline, road
  ship: harbor, sailor
  tourist: hotel, luggage, passport
  wedding: bride, ring
  birthday: cake, gift
  election: vote, candidate
  disease: medicine, doctor
  vaccine: syringe, immunity
  virus: infection, epidemic
  electricity: cable, battery
  computer: software, programmer
  printer: paper, ink
  password: account, security
  email: address, attachment
  eat: food, restaurant, hunger
  drink: thirst, glass
  read: book, newspaper
  write: pen
  swim: pool, water
  fly: wing, airplane
  drive: car
  sing: song
  pay: money, bill
  hear: ear, sound
  see: eye
  sleep: bed, tired
  cut: knife, scissors
  wash: soap
  lemon: sour, yellow
  sugar: sweet
  ice: cold
  grass: green
  blood: red
