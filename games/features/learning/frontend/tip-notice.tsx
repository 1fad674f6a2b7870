import { InNoticeArea } from "@/games/frontend/common/notices.tsx";

export const TipNotice = ({ text }: { text: string }) => (
  <InNoticeArea>
    <p id="tip">{text}</p>
  </InNoticeArea>
);
