import { useState } from "react";
import { Pager } from "../ui/pager.tsx";

/** One page of a list that is already loaded, and a pager if there are more. */
export function usePaged<Item>(items: Item[], pageSize: number) {
  const [wanted, turn] = useState(1);
  const page = Math.min(wanted, Math.ceil(items.length / pageSize) || 1);
  return {
    shown: items.slice((page - 1) * pageSize, page * pageSize),
    pager: items.length > pageSize && <Pager {...{ page, pageSize }} total={items.length} onTurn={turn} />,
  };
}
