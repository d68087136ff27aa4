import { matching } from '../model/values';

/** What Kubernetes takes as a namespace, and as the name of anything else. */
export const dnsLabel = matching(
  /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/,
  'a Kubernetes name',
  'use up to 63 lower-case letters, digits and inner hyphens',
);

/** The name of a Secret or a ConfigMap. */
export const objectName = matching(
  /^(?=.{1,253}$)[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/,
  'a Kubernetes name',
  'use lower-case letters, digits, inner hyphens and dots',
);

export const labelValue = matching(
  /^[A-Za-z\d]([\w.-]{0,61}[A-Za-z\d])?$/,
  "a Kubernetes label's value",
  'use up to 63 letters and digits, with - _ or . between them',
);

export const exactVersion = matching(
  /^\d+\.\d+\.\d+(-[\w.-]+)?$/,
  'one exact version',
  'write all three numbers, and no range',
);
