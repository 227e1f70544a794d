import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOf } from "../backend/client.ts";
import { useMe } from "../backend/queries.ts";
import { Choice, Choices, SearchInput, toggled } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { Skeleton } from "../ui/states.tsx";
import { EVERYONE, GROUP } from "./readers-summary.tsx";

const LISTED = 50;

interface Option {
  reader: string;
  label: string;
  detail?: string;
}

export function ReaderPicker({ readers, onChange }: { readers: string[]; onChange(readers: string[]): void }) {
  const me = useMe();
  const [text, setText] = useState("");
  const [initial] = useState(readers);
  const { data, error, isPending } = useQuery({ queryKey: ["directory"], queryFn: () => bodyOf(api.directory.$get()) });

  const known: Option[] = [
    ...(data?.groups ?? []).map((name) => ({ reader: GROUP + name, label: name })),
    ...(data?.users ?? []).map(({ email, name }) => ({ reader: email, label: name, detail: email })),
  ];
  // A source can name someone who has not joined, or a group that is gone. They must be seen to be removed.
  const unknown: Option[] = initial
    .filter((reader) => data && reader !== EVERYONE && !known.some((option) => option.reader === reader))
    .map((reader) => ({ reader, label: reader.replace(GROUP, ""), detail: "Not in the directory" }));
  const options = [...known, ...unknown]
    .filter(
      ({ reader, label }) => reader !== me.email && `${label} ${reader}`.toLowerCase().includes(text.toLowerCase()),
    )
    .sort((a, b) => Number(initial.includes(b.reader)) - Number(initial.includes(a.reader)));

  const choiceOf = ({ reader, ...option }: Option) => (
    <Choice
      key={reader}
      {...option}
      checked={readers.includes(reader)}
      onChange={() => onChange(toggled(readers, reader))}
    />
  );
  const sections = Map.groupBy(options.slice(0, LISTED), ({ reader }) =>
    reader.startsWith(GROUP) ? "Groups" : "People",
  );

  return (
    <>
      <SearchInput label="Find a person or group" value={text} onChange={(event) => setText(event.target.value)} />
      <div className="mt-2 max-h-72 min-h-0 overflow-y-auto">
        {choiceOf({ reader: EVERYONE, label: "Everyone", detail: "Anyone who can sign in" })}
        {isPending && <Skeleton lines={2} className="p-2" />}
        <FormError error={error} />
        {[...sections].map(([legend, members]) => (
          <Choices key={legend} legend={legend}>
            {members.map(choiceOf)}
          </Choices>
        ))}
        {options.length > LISTED && <p className="p-2 text-muted text-xs">Type to find the others.</p>}
        {data && options.length === 0 && (
          <p className="p-2 text-muted text-xs">{text ? "Nobody matches." : "Nobody else has joined yet."}</p>
        )}
      </div>
    </>
  );
}
