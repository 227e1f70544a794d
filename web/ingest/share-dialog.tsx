import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../backend/client.ts";
import { refreshSources } from "../backend/queries.ts";
import type { Source } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { FormError } from "../ui/notice.tsx";
import { ReaderPicker } from "./reader-picker.tsx";

export function ShareDialog({ source, onClose }: { source: Source; onClose(): void }) {
  const [readers, setReaders] = useState(source.readers ?? []);
  const share = useMutation({
    async mutationFn() {
      await api.sources[":id"].readers.$put({ param: { id: source.id }, json: { readers } });
      await refreshSources();
    },
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={`Share “${source.title}”`}
      description="Choose who can read it and get answers from it. You and whoever uploaded it keep access."
      onClose={onClose}
    >
      <ReaderPicker readers={readers} onChange={setReaders} />
      <FormError error={share.error} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" busy={share.isPending} onClick={() => share.mutate()}>
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
