// What only index.html does, and an embedded element never: it installs the service worker,
// reloads to get threads or a new version, and offers to keep the built-in data.

import type { Answer, Request } from './messages.js';

/** In milliseconds. */
const INSTALL_DELAY = 3000;

let touched = false;
for (const type of ['pointerdown', 'keydown', 'input', 'paste', 'dragenter', 'drop', 'click']) {
  addEventListener(type, () => (touched = true), { capture: true });
}

function ask(worker: ServiceWorker, request: Request): Promise<Answer> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise(
    (resolve) => (port1.onmessage = ({ data }: MessageEvent<Answer>) => resolve(data)),
  );
}

async function offerToKeepData(worker: ServiceWorker) {
  const button = document.querySelector<HTMLButtonElement>('#keep-data');
  const status = document.querySelector('#kept-data');
  if (!button || !status) return;
  const show = ({ missingBytes }: Answer, problem = '') => {
    button.hidden = missingBytes === 0;
    button.textContent = `Keep all built-in data for offline use (${Math.ceil(missingBytes / 1e6)} MB)`;
    status.textContent = missingBytes === 0 ? 'All built-in data is kept for offline use' : problem;
  };
  button.onclick = async () => {
    status.textContent = 'Downloading…';
    show(await ask(worker, 'keep-all'), 'Some data could not be downloaded or stored');
  };
  show(await ask(worker, 'keep-usual'));
}

async function install(container: ServiceWorkerContainer) {
  const { controller } = container;
  // This happens once for each version, so the reload cannot repeat. A page that the user has
  // touched is left as it is, and runs on independent workers.
  container.addEventListener('controllerchange', () => {
    const gains = controller !== null || !crossOriginIsolated;
    if (gains && !touched) location.reload();
    else if (container.controller) void offerToKeepData(container.controller);
  });
  if (controller) void offerToKeepData(controller);

  // Installing competes with the first analysis. Unless it brings threads, it can wait.
  if (!controller && crossOriginIsolated) {
    await new Promise((resolve) => {
      addEventListener('modsift-result', resolve);
      setTimeout(resolve, INSTALL_DELAY);
    });
  }
  const registration = await container.register('service-worker.js', { updateViaCache: 'none' });
  // A new version otherwise waits until every tab of the old one has closed.
  const update = () => {
    if (controller && !touched) registration.waiting?.postMessage('activate' satisfies Request);
  };
  const watch = () => {
    registration.installing?.addEventListener('statechange', update);
    update();
  };
  registration.addEventListener('updatefound', watch);
  watch();
}

// A frame cannot be isolated by its own headers. Plain HTTP and some private windows have no
// service workers. The application works without one.
if (self === top && 'serviceWorker' in navigator) {
  install(navigator.serviceWorker).catch((cause: unknown) =>
    console.info('No offline use:', cause),
  );
}
