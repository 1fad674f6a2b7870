import type { ImgHTMLAttributes } from "preact";
import { find } from "@/emperor_site/frontend/dom.ts";

/** The site's icon. Its address has a hash that only the server knows. */
const ICON = find<HTMLLinkElement>("link[rel=icon]").href;

type CrownProps = Pick<ImgHTMLAttributes<HTMLImageElement>, "class" | "width" | "height"> & {
  alt?: string;
};

export const Crown = ({ alt = "", ...attributes }: CrownProps) => (
  <img src={ICON} alt={alt} {...attributes} />
);
