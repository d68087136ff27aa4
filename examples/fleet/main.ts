import { App } from 'cdktf';
import { EstateStack, FleetHub } from '../../lib';

/** Two clusters on bare metal: the machines in one stack, and Argo CD's view of them in another. */
export function fleet(app: App): FleetHub {
  new EstateStack(app, 'maas', { projectDir: __dirname });
  return new FleetHub(app, 'fleet', { projectDir: __dirname });
}

if (require.main === module) {
  const app = new App();
  fleet(app);
  app.synth();
}
