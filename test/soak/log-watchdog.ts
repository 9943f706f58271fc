// Imported before the server, this logs how the watchdog is set.
const enable = E.enableWatchdog;
E.enableWatchdog = (seconds, automatic) => {
  print("watchdog", seconds, automatic);
  enable(seconds, automatic);
};
