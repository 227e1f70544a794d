import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Upload } from "lucide-react";
import { useState } from "react";
import { useTabGraph } from "../backend/tab-graph.ts";
import { FoldedValue } from "../span/folded-value.tsx";
import { BOX } from "../span/span-section.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Choice, Field, submitting } from "../ui/fields.tsx";
import { uploadSuite } from "./queries.ts";

const EXAMPLE = {
  name: "Handbook",
  cases: [{ question: "How long is parental leave?", requiredValues: ["18 weeks"], expectedSourcePrefixes: ["leave"] }],
};

export function ExampleSuite() {
  return (
    <div className={`${BOX} text-left`}>
      <FoldedValue value={EXAMPLE} />
    </div>
  );
}

export function UploadButton({ variant }: { variant?: "primary" }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        <Upload /> Upload suite
      </Button>
      {isOpen && <UploadDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function UploadDialog({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  const graph = useTabGraph();
  const upload = useMutation({
    mutationFn: uploadSuite,
    onSuccess: ({ id }) => navigate({ to: "/admin/evals", search: { mode: "suites", suite: id } }).then(onClose),
  });
  const onSubmit = submitting((_field, form) => upload.mutate(new FormData(form)));
  return (
    <Dialog
      title="Upload a suite"
      description={`Its questions will be asked in the graph "${graph}".`}
      onClose={onClose}
    >
      <form className="space-y-3 whitespace-pre-line" onSubmit={onSubmit}>
        <Field
          required
          type="file"
          name="file"
          label="Suite file"
          hint="JSON or JSON Lines"
          accept=".json,.jsonl"
          className="ps-0 file:me-3 file:h-full file:bg-hover file:px-3 file:font-medium"
        />
        <Field label="Name (optional)" name="name" maxLength={200} autoComplete="off" />
        <Choice name="replace" label="Replace a suite of the same name" detail="It keeps its runs." />
        <FormActions label="Upload" mutation={upload} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
