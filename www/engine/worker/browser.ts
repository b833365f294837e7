import type { Order } from '../protocol.js';
import { serve } from './serve.js';

const obey = serve((report, transfer = []) => self.postMessage(report, { transfer }));
self.onmessage = ({ data }: MessageEvent<Order>) => obey(data);
