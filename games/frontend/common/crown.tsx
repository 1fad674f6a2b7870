import type { ImgHTMLAttributes } from "preact";
import drawing from "@/emperor_site/static/site/crown.svg" with { type: "text" };

/** The site's icon. A browser with no disk cache would fetch its file again as a round begins. */
const ICON = `data:image/svg+xml,${encodeURIComponent(drawing)}`;

type CrownProps = Pick<ImgHTMLAttributes<HTMLImageElement>, "class" | "width" | "height"> & {
  alt?: string;
};

export const Crown = ({ alt = "", ...attributes }: CrownProps) => (
  <img src={ICON} alt={alt} {...attributes} />
);
