# Scored scenarios that fail. The run also fails if one of these passes.
server:
  # The board has no logging capability; its logs go to the serial line.
  - logging-set-level
  - tools-call-with-logging
  # A handler cannot ask the client's model for a completion.
  - tools-call-sampling
  # A handler cannot ask the user for input.
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
