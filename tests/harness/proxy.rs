//! A link to a server that can stall in either direction, or be cut.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{PATIENCE, Server};

#[derive(Clone, Copy)]
pub(crate) enum Way {
    ToServer,
    ToClient,
}

pub(crate) struct Proxy {
    pub(crate) address: String,
    links: Arc<Mutex<Vec<Link>>>,
    swallowed: Receiver<Vec<u8>>,
    carried: Arc<Mutex<Vec<u8>>>,
}

/// Indexed by [`Way`].
struct Link {
    sockets: [TcpStream; 2],
    stalled: [Arc<AtomicBool>; 2],
}

impl Proxy {
    pub(crate) fn to(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, target) = (listener.local_addr().unwrap().to_string(), server.address());
        let (links, (swallow, swallowed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let carried = Arc::new(Mutex::new(Vec::new()));
        let (shared, record) = (links.clone(), carried.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&target) else { continue };
                let link = Link { sockets: [server, client], stalled: Default::default() };
                let mut links = shared.lock().unwrap();
                for way in 0..2 {
                    let [to, from] =
                        [way, 1 - way].map(|end| link.sockets[end].try_clone().unwrap());
                    let (stalled, swallow) = (link.stalled[way].clone(), swallow.clone());
                    let record = record.clone();
                    thread::spawn(move || pump(from, to, &stalled, &swallow, &record));
                }
                links.push(link);
            }
        });
        Self { address, links, swallowed, carried }
    }

    /// From now on the open links lose all that goes this way, a close included. New links work.
    pub(crate) fn stall(&self, way: Way) {
        self.swallowed.try_iter().for_each(drop);
        self.links
            .lock()
            .unwrap()
            .iter()
            .for_each(|link| link.stalled[way as usize].store(true, Ordering::SeqCst));
    }

    /// Waits until something has been lost. What it was cannot be told, since it is encrypted.
    pub(crate) fn swallows(&self) {
        self.swallowed.recv_timeout(PATIENCE).unwrap();
    }

    /// Every byte so far, both ways.
    pub(crate) fn carried(&self) -> Vec<u8> {
        self.carried.lock().unwrap().clone()
    }

    pub(crate) fn cut(&self) {
        for socket in self.links.lock().unwrap().drain(..).flat_map(|link| link.sockets) {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

fn pump(
    mut from: TcpStream,
    mut to: TcpStream,
    stalled: &AtomicBool,
    swallow: &Sender<Vec<u8>>,
    record: &Mutex<Vec<u8>>,
) {
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = from.read(&mut chunk) {
        record.lock().unwrap().extend(&chunk[..length]);
        if stalled.load(Ordering::SeqCst) {
            let _ = swallow.send(chunk[..length].to_vec());
        } else if to.write_all(&chunk[..length]).is_err() {
            break;
        }
    }
    if !stalled.load(Ordering::SeqCst) {
        let _ = to.shutdown(Shutdown::Write);
    }
}
