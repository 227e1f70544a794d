// Compiled, never run: the real objects must be accepted with no cast, and keep their types.
import { Document } from "@langchain/core/documents";
import { AIMessageChunk, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { FakeRetriever } from "@langchain/core/utils/testing";
import { Command, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";
import { createTracer } from "../../index.ts";
import { TracePilotRetriever } from "../../langchain-retriever/index.ts";
import { replayable, tracingCallbacks } from "../index.ts";

const tracer = createTracer();
const callbacks = [tracingCallbacks(tracer, { userId: "ada" })];
const classes = [AIMessageChunk, ToolMessage, Command, Document];
const model: ChatOpenAI = replayable(new ChatOpenAI({ callbacks }), tracer, { classes });
const echo = replayable(
  tool(({ text }) => text, { name: "echo", schema: z.object({ text: z.string() }) }),
  tracer,
);
const graph = new StateGraph(MessagesAnnotation).addNode("tools", new ToolNode([echo])).compile();

await replayable(model.bindTools([echo]), tracer).invoke("Hi", { callbacks });
await replayable(new FakeRetriever(), tracer).invoke("Hi", { callbacks });
await new TracePilotRetriever({ url: "", apiKey: "" }).pipe(([first]) => first?.metadata.hop?.confidence).invoke("Hi");
await graph.withConfig({ callbacks }).invoke({ messages: [] }, { callbacks });
