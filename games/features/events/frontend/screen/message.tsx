import type { EventView } from "../state.ts";
import { Fitted } from "./fitted.tsx";

/** What an organiser has said to everyone. */
export const Message = ({ event: { message } }: Pick<EventView, "event">) =>
  message && (
    <p key={message.id} id="organisers-message" role="alert">
      <Fitted text={message.text} largest={3.4} />
    </p>
  );
