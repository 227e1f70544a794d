import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Choice, Field, LinesField, submitting } from "../ui/fields.tsx";
import { refreshSuites, type SuiteCase, suiteApi } from "./queries.ts";

const OR = " | ";

interface Props {
  suiteId: string;
  /** Left out, a case is added. */
  edited?: SuiteCase;
  onClose(): void;
}

function linesOf(text: string): string[] | undefined {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  return lines.length > 0 ? lines : undefined;
}

export function CaseDialog({ suiteId: id, edited, onClose }: Props) {
  const [abstains, setAbstains] = useState(edited?.expectAbstention ?? false);
  const save = useMutation({
    mutationFn(field: (name: string) => string) {
      const json = {
        ...edited,
        question: field("question"),
        expectAbstention: abstains,
        // A disabled field is not sent, and so reads as empty.
        requiredValues: linesOf(field("values"))?.map((line) => (line.includes(OR) ? line.split(OR) : line)),
        expectedPoints: linesOf(field("points")),
        expectedSourcePrefixes: linesOf(field("prefixes")),
        minSources: field("minSources") ? Number(field("minSources")) : undefined,
        gold: linesOf(field("gold")) ?? [],
      };
      const saved = edited
        ? suiteApi.cases[":caseId"].$put({ param: { id, caseId: encodeURIComponent(edited.id) }, json })
        : suiteApi.cases.$post({ param: { id }, json });
      return saved.then(refreshSuites);
    },
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={edited ? "Edit case" : "Add a case"}
      description="Say what a right answer looks like. Lists take one item on each line."
      onClose={onClose}
    >
      <form className="space-y-3" onSubmit={submitting((field) => save.mutate(field))}>
        <LinesField required label="Question" name="question" defaultValue={edited?.question} />
        <Choice
          label="The documents do not answer it"
          detail="The reply must say so."
          checked={abstains}
          onChange={({ target }) => setAbstains(target.checked)}
        />
        <fieldset disabled={abstains} hidden={abstains} className="space-y-3">
          <LinesField
            label="Must state"
            name="values"
            hint={`Figures and dates match in any format. Put "${OR}" between alternatives.`}
            defaultValue={edited?.requiredValues?.map((value) => [value].flat().join(OR)).join("\n")}
          />
          <LinesField
            label="Must cover"
            hint="Points, of which most words and all figures must appear."
            name="points"
            defaultValue={edited?.expectedPoints?.join("\n")}
          />
          <LinesField
            label="Must cite one of"
            name="prefixes"
            hint="How the files' names begin."
            defaultValue={edited?.expectedSourcePrefixes?.join("\n")}
          />
          <LinesField
            label="Should retrieve"
            name="gold"
            hint="Whole paths or ids."
            defaultValue={edited?.gold.join("\n")}
          />
          <Field
            label="Fewest sources cited"
            name="minSources"
            type="number"
            min={0}
            defaultValue={edited ? edited.minSources : 1}
          />
        </fieldset>
        <FormActions label="Save" mutation={save} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
