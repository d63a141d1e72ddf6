// A WebSocket that cannot connect: here, because it is closed at once.
const attempt = step => { try { step(); } catch (error) { console.log(error.name); } };
attempt(() => new WebSocket('/feed'));
const socket = new WebSocket('ws://localhost/feed');
console.log([socket.url, socket.readyState, WebSocket.OPEN, socket.CLOSED, socket.protocol, socket.bufferedAmount].join());
attempt(() => socket.send('early'));
socket.onopen = () => console.log('open');
socket.onerror = event => console.log(`${event.type} ${socket.readyState}`);
socket.addEventListener('close', event => console.log(`${event.type} ${event.code} ${event.wasClean} ${socket.readyState}`));
socket.close();
console.log(String(socket.readyState));
