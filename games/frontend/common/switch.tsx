interface SwitchProps {
  label: string;
  /** What the label leaves unsaid. */
  help?: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

/** A row that turns something on or off at once. */
export const Switch = ({ label, help, isOn, onChange }: SwitchProps) => (
  <label class="switch">
    <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
    <span>{label} {help && <small>{help}</small>}</span>
  </label>
);
