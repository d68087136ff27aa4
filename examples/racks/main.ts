import { App } from 'cdktf';
import { Fabric, MaasStack } from '../../lib';
import { Rack } from './rack';

/** Two racks from one construct. */
export function racks(app: App): MaasStack {
  const stack = new MaasStack(app, 'racks');
  const fabric = new Fabric(stack, 'core');
  new Rack(stack, 'rack-a', { fabric, number: 1, macs: ['52:54:00:0a:00:01', '52:54:00:0a:00:02'] });
  new Rack(stack, 'rack-b', { fabric, number: 2, macs: ['52:54:00:0b:00:01'] });
  return stack;
}

if (require.main === module) {
  const app = new App();
  racks(app);
  app.synth();
}
