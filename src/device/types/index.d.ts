// Everything that a program on an ESP32 running Espruino can name.
/* eslint-disable @typescript-eslint/triple-slash-reference -- an import would make these files modules */
/// <reference path="./system.d.ts" />
/// <reference path="./hardware.d.ts" />
/// <reference path="./graphics.d.ts" />
/// <reference path="./network.d.ts" />
/// <reference path="./modules.d.ts" />
