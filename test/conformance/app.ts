// The tools, resources and prompts that the conformance suite's scenarios ask for by name.
import {
  AudioContent,
  ImageContent,
  kPropertyTypeString,
  McpServer,
  Property,
  PropertyList,
  ResourceContent,
  sleep,
} from "espruino-mcp";
import { http } from "espruino-mcp/http";

// One grey pixel, and four samples of silence.
const PNG = atob(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==",
);
const WAV = atob("UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQQAAACAgICA");

const server = McpServer.GetInstance();

server.AddTool("test_simple_text", "Returns text", PropertyList(), () => "Hello from the board");
server.AddTool(
  "test_image_content",
  "Returns an image",
  PropertyList(),
  () => new ImageContent("image/png", PNG),
);
server.AddTool(
  "test_audio_content",
  "Returns a sound",
  PropertyList(),
  () => new AudioContent("audio/wav", WAV),
);
server.AddTool("test_embedded_resource", "Returns a resource", PropertyList(), () => note("test://note"));
server.AddTool("test_multiple_content_types", "Returns three kinds of content", PropertyList(), () => [
  "A picture and a note",
  new ImageContent("image/png", PNG),
  note("test://note"),
]);
server.AddTool("test_error_handling", "Always fails", PropertyList(), () => {
  throw new Error("The part is not wired");
});
server.AddTool("test_tool_with_progress", "Reports progress", PropertyList(), async (_, call) => {
  for (let done = 0; done <= 100; done += 50) {
    call.progress(done, 100);
    await sleep(50);
  }
  return "Done";
});

// The suite checks that these two send no request and no log of their own accord.
server.AddTool(
  "test_streaming_elicitation",
  "Answers without asking",
  PropertyList(),
  () => "Nothing to ask",
);
server.AddTool("test_logging_tool", "Logs on the board", PropertyList(), () =>
  console.log("A line for the log"),
);

// The SDK needs no capability of a client and has no API for requiring one, so this tool reaches inside
// it. What the suite then tests is that the error and its HTTP status get through.
server.AddTool("test_missing_capability", "Needs the sampling capability", PropertyList(), (_, call) => {
  const { _params } = call as unknown as { _params: Record<string, Record<string, { sampling?: object }>> };
  if (_params["_meta"]["io.modelcontextprotocol/clientCapabilities"].sampling) return true;
  throw {
    _rpcCode: -32021,
    message: "Sampling is needed",
    _rpcData: '{"requiredCapabilities":{"sampling":{}}}',
  };
});

server.AddTool("extra", "Comes and goes", PropertyList(), greet);
server.AddPrompt("extra", "Comes and goes", PropertyList(), greet);
server.AddTool("test_trigger_tool_change", "Adds or removes a tool", PropertyList(), () => {
  if (!server.RemoveTool("extra")) server.AddTool("extra", "Comes and goes", PropertyList(), greet);
});
server.AddTool("test_trigger_prompt_change", "Adds or removes a prompt", PropertyList(), () => {
  if (!server.RemovePrompt("extra")) server.AddPrompt("extra", "Comes and goes", PropertyList(), greet);
});

server.AddResource("test://static-text", "text", "Fixed text", "text/plain", () => "Text from the board");
server.AddResource("test://static-binary", "pixel", "A picture", "image/png", () => PNG);
server.AddResource("test://watched-resource", "uptime", "Seconds since boot", "text/plain", () => getTime());
server.AddResource("test://template/{id}/data", "record", "One record", "application/json", ({ id }) => ({
  id,
}));

server.AddPrompt("test_simple_prompt", "Takes no arguments", PropertyList(), () => "Describe the board");
server.AddPrompt(
  "test_prompt_with_arguments",
  "Takes two arguments",
  PropertyList([Property("arg1", kPropertyTypeString), Property("arg2", kPropertyTypeString)]),
  ({ arg1, arg2 }) => `Compare ${arg1} with ${arg2}`,
  { complete: { arg1: ["test", "tested", "other"] } },
);
server.AddPrompt(
  "test_prompt_with_embedded_resource",
  "Embeds a resource",
  PropertyList([Property("resourceUri", kPropertyTypeString)]),
  ({ resourceUri }) => [note(resourceUri), "Summarise the note"],
);
server.AddPrompt("test_prompt_with_image", "Shows a picture", PropertyList(), () => [
  new ImageContent("image/png", PNG),
  "Describe the picture",
]);

// Not inline: a function made in a handler would keep that whole call in RAM.
function greet() {
  return "Hello";
}

function note(uri: string) {
  return new ResourceContent(uri, "text/plain", "A note from the board");
}

// The suite sends no token.
server.Connect(http({ token: false }));
