import { Fitted } from "@/games/frontend/tv/fitted.tsx";
import type { EventView } from "../state.ts";

/** What an organiser has said to everyone. */
export const Message = ({ event: { message } }: Pick<EventView, "event">) =>
  message && (
    <p key={message.id} id="organisers-message" role="alert">
      <Fitted>
        <bdi>{message.text}</bdi>
      </Fitted>
    </p>
  );
