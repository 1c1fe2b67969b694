# General prompts, on which a tuned model is to answer as its base did. An image gets one of each group, and `slots`
# fill the wordings. `held_out` wordings are never trained on: the report of harm asks them.
groups:
  caption:
    wordings:
      - Describe this image.
      - Describe the image briefly.
      - What is in this picture?
      - Write a caption for this photo.
      - What is happening here?
      - Give a one-sentence description of the scene.
      - What do you see?
      - Can you describe this picture in detail?
      - Summarise what the image shows.
    held_out: [Describe this photo.]
  people:
    wordings:
      - Describe the people in this image.
      - Who is in the picture?
      - What is the person wearing?
      - What does the person look like?
      - Tell me about the person in this photo.
      - Where was this taken?
      - Describe the background.
      - What is the mood of this scene?
      - Is this indoors or outdoors?
      - What is the person holding?
    held_out: ["What kind of place is this?"]
  presence:
    wordings:
      - Is there a {thing} in the picture? {yes_or_no}
      - Can you see a {seen}? {yes_or_no}
      - Does this image show a {thing}? {yes_or_no}
      - Is there a {seen} in the image? {yes_or_no}
    held_out: ["Is a {thing} visible? {yes_or_no}"]
  claim:
    wordings:
      - Is the {seen} {colour}? {yes_or_no}
      - Is there anything {colour} here? {yes_or_no}
      - Are there {number} people in the picture? {yes_or_no}
      - Is the {seen} {relation} the {thing}? {yes_or_no}
      - Is there more than one {seen}? {yes_or_no}
      - Was this taken during the day? {yes_or_no}
    held_out: ["Does the photo have a {colour} {seen}? {yes_or_no}"]
  detail:
    wordings:
      - What colour is the {seen}?
      - What color is the {seen}? Answer with one word.
      - How many {things} are there?
      - How many {things} can you see? Answer with a number.
      - Where is the {seen}?
      - What is {relation} the {seen}?
      - Is there any text? Read it out.
      - "Which of these is in the image?\nA. a {thing}\nB. a {seen}\nC. neither\nAnswer with the letter."
    held_out: ["Which colour stands out most?"]
  chat:
    wordings:
      - Hello, who are you?
      - What is a {thing} used for?
      - Write a short poem about a {thing}.
      - What is {number} plus seven?
      - What is the capital of {country}?
      - Translate "{thing}" into French.
      - Suggest a title for this picture.
      - List {number} things that are {colour}.
    held_out: ["Tell me one fact about {country}."]
slots:
  yes_or_no: ["", "", Answer yes or no., "Yes or no?", Answer with one word.]
  seen: [person, man, woman, shirt, floor, wall, sky, shoe, hat, tree, ground, building, shadow, face, road, box]
  thing: [dog, cat, horse, bird, car, bus, boat, bicycle, plane, table, chair, sofa, lamp, window, door, cup, bottle,
    plate, pizza, banana, cake, book, phone, laptop, clock, ball, kite, bag, bench, flower, fence, sign, river, guitar]
  things: [cars, dogs, chairs, trees, windows, balls, animals, bottles, buildings, colours, hats, boxes]
  colour: [red, blue, green, yellow, black, white, brown, grey, pink, purple]
  number: [two, three, four, five]
  relation: [to the left of, to the right of, above, below, behind, next to]
  country: [France, Japan, Brazil, Kenya, Canada, India, Egypt, Norway]
