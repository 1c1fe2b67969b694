name: action
metric: accuracy
max_new_tokens: 32
per_image: 1
forms:
  action:
    builder: action
    wordings:
      - What is {person} doing?
      - Which action is {person} performing?
      - Which of these best describes what {person} is doing?
    held_out:
      - What activity is {person} engaged in?
