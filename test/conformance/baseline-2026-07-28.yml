# Scored scenarios that fail or warn. The run also fails if one of these passes.
# A handler cannot return an input-required result, which is how this revision asks a client for anything.
server:
  - input-required-result-basic-elicitation # cannot ask the user
  - input-required-result-basic-sampling # cannot ask the client's model
  - input-required-result-basic-list-roots # cannot ask for roots
  - input-required-result-request-state # issues no requestState
  - input-required-result-multiple-input-requests # cannot ask for several inputs
  - input-required-result-multi-round # has no second round
  - input-required-result-missing-input-response # cannot ask again for a missing answer
  - input-required-result-non-tool-request # a prompt cannot ask either
  - input-required-result-result-type # every resultType is "complete"
  - input-required-result-tampered-state # issues no requestState to protect
  - input-required-result-capability-check # has no input request to hold back
  - input-required-result-ignore-extra-params # has no tool that reads inputResponses
