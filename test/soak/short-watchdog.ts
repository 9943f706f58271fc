// Imported before the server, this cuts the watchdog's time to 3 seconds and logs what was asked for.
const enable = E.enableWatchdog;
E.enableWatchdog = (seconds, automatic) => {
  print("watchdog", seconds, automatic);
  enable(3, automatic);
};
