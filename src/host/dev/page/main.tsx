import { render } from "preact";
import { App } from "./app";
import { connect } from "./connection";

connect((view) => render(<App {...view} />, document.body));
