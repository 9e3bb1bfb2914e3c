// The types of <ink-digit> in React 19's JSX: import type {} from "inkdigit/react";
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { InkDigitElement, InkDigitEventMap } from "./inkdigit.js";

type Settable = Pick<
  InkDigitElement,
  | "value"
  | "strokes"
  | "alphabet"
  | "model"
  | "length"
  | "allow"
  | "name"
  | "required"
  | "disabled"
  | "readOnly"
  | "multiple"
>;

/** React gives a custom element's events to `on` followed by the event's name as it is. */
type Listeners = {
  [Name in "ink" | "reading" | "correct" | "input" | "change" as `on${Name}`]: (
    event: InkDigitEventMap[Name] & { currentTarget: InkDigitElement },
  ) => void;
};

type Attributes = Record<"min" | "max", number | string> &
  Record<"tools" | "placeholder", string> &
  Record<"readonly" | "ink-only", boolean>;

export type InkDigitProps = DetailedHTMLProps<HTMLAttributes<InkDigitElement>, InkDigitElement> &
  Partial<Settable & Listeners & Attributes>;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "ink-digit": InkDigitProps;
    }
  }
}
