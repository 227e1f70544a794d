import type { EntityType } from "../entities/mention.ts";
import { type Relation, relationsIn } from "../entities/relations.ts";
import { type DescribedEntity, describeEntities } from "../entities/resolve/describe-entities.ts";
import type { Entity } from "../entities/resolve/entity-view.ts";
import { definingSentence } from "./defining-sentence.ts";
import type { Suggestion } from "./shapes.ts";
import { chunksAround, type ReadersGraph } from "./surroundings.ts";

const MOST_SUGGESTIONS = 6;
/** The commonest names tend to be all people, or all places. */
const HUBS_PER_TYPE = 4;
const RELATIONS_READ = 400;
const LEAST_CONFIDENCE = 0.4;
const LONGEST_NAME = 40;
const UNASKED: EntityType[] = ["Code", "Channel", "Document"];

/** By the type of what is asked for, and then of the entity that the question names, which stands in for the `_`. */
const ASKING_FOR: Partial<Record<EntityType, Partial<Record<EntityType, string>>>> = {
  PR: { Ticket: "Which PR is linked to _?", Service: "Which PRs concern _?", Person: "Which PRs involve _?" },
  Ticket: { PR: "Which ticket is behind _?", Service: "Which tickets concern _?" },
  Team: { Service: "Which team works on _?", Person: "Which team does _ work with?" },
  Person: { Service: "Who has worked on _?", Ticket: "Who worked on _?", Team: "Who works with _?" },
  Service: { Library: "Which service uses _?", Tool: "Which service uses _?" },
};
const DEFINING: Partial<Record<EntityType, string>> = {
  Person: "Who is _?",
  Ticket: "What is _ about?",
  PR: "What does _ change?",
};

type Candidate = Suggestion & { about: EntityType | undefined };

/** Questions about the hubs, each backed by a sentence that the reader may see. No two name the same entity. */
export async function suggestQuestions(graph: ReadersGraph, hubs: Entity[]): Promise<Suggestion[]> {
  const named = await askable(graph, hubs);
  const byType = Map.groupBy(hubs, ({ id }) => named.get(id)?.type);
  const centres = [...byType].flatMap(([type, ofType]) => (type ? ofType.slice(0, HUBS_PER_TYPE) : []));
  const chunks = await chunksAround(graph, centres);
  const centreIds = new Set(centres.map(({ id }) => id));
  const relations = relationsIn(chunks, graph.entities, centreIds)
    .filter(({ confidence, nearness }) => confidence >= LEAST_CONFIDENCE && nearness !== "chunk")
    .slice(0, RELATIONS_READ);
  const ends = new Set(relations.flatMap(({ fromId, toId }) => [fromId, toId]));
  const nodes = await askable(
    graph,
    [...ends].flatMap((id) => graph.entities.entityOf(id) ?? []),
  );

  const definitions = centres.flatMap((entity) => {
    const node = named.get(entity.id);
    const sentence = definingSentence(entity, chunks);
    // Any title opens a source, but one such as "Our services" is no name unless other text uses it as one.
    const isUsedAsName = [...entity.slots.values()].includes("name");
    if (!node || !(sentence?.defines || (sentence?.opens && isUsedAsName))) return [];
    return candidate("semantic", DEFINING[node.type] ?? "What is _?", node);
  });
  const relational = relationalQuestions(relations, nodes, centreIds);
  return choose([relational, definitions]);
}

async function askable({ db, reader, index }: ReadersGraph, entities: Entity[]) {
  const isName = ({ label, type }: DescribedEntity) =>
    !UNASKED.includes(type) &&
    label.length >= 3 &&
    label.length <= LONGEST_NAME &&
    /^\p{L}[\p{L}\p{M}\p{N} .'’#+_-]*$/u.test(label);
  const described = await describeEntities(db, reader, index, entities);
  return new Map(described.filter(isName).map((node) => [node.id, node]));
}

/** Those that take two hops come first, then those fitted to the types, and then the rest. */
function relationalQuestions(relations: Relation[], nodes: Map<string, DescribedEntity>, hubIds: Set<string>) {
  const links = relations.flatMap((relation) => {
    const [from, to] = [nodes.get(relation.fromId), nodes.get(relation.toId)];
    if (!from || !to) return [];
    return [
      { named: from, other: to, relation },
      { named: to, other: from, relation },
    ];
  });
  const authored = new Set(
    relations.flatMap(({ fromId, mentions: [from, to] }) =>
      from.role === "subject" && to.role === "author" ? fromId : [],
    ),
  );
  const aboutHubs = links.filter(({ named }) => hubIds.has(named.id));
  return [
    ...aboutHubs
      .filter(({ named, other }) => named.type === "Ticket" && other.type === "PR" && authored.has(other.id))
      .map(({ named }) => candidate("relational", "Who wrote the PR for _?", named)),
    ...aboutHubs.flatMap(({ named, other }) => {
      const pattern = ASKING_FOR[other.type]?.[named.type];
      return pattern ? candidate("relational", pattern, named) : [];
    }),
    ...aboutHubs
      .filter(({ relation }) => relation.nearness === "sentence")
      .map(({ named, other }) => candidate("relational", "What connects _ and _?", named, other)),
  ];
}

function candidate(type: Suggestion["type"], pattern: string, ...nodes: DescribedEntity[]): Candidate {
  const question = pattern.split("_").reduce((text, part, at) => text + nodes[at - 1]?.label + part);
  return { question, type, nodeIds: nodes.map(({ id }) => id), about: nodes[0]?.type };
}

/** Takes from each list in turn, and repeats a type of entity only where a list has no other. */
function choose(lists: Candidate[][]): Suggestion[] {
  const chosen: Candidate[] = [];
  for (let turn = 0; turn < MOST_SUGGESTIONS * lists.length && chosen.length < MOST_SUGGESTIONS; turn++) {
    const taken = new Set(chosen.flatMap(({ nodeIds }) => nodeIds));
    const fresh = lists[turn % lists.length]?.filter(({ nodeIds }) => !nodeIds.some((id) => taken.has(id))) ?? [];
    const next = fresh.find(({ about }) => !chosen.some((other) => other.about === about)) ?? fresh[0];
    if (next) chosen.push(next);
  }
  return chosen.map(({ about: _, ...suggestion }) => suggestion);
}
