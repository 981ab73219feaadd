//! Welcomes newcomers, and sees people off.

use crate::chat::{Priority, Room};
use crate::engine::{Handled, Scene};
use crate::identity::Lifecycle;
use crate::store::Salute;
use crate::text::{Arg, Msg, msg};

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    let greeting = &scene.switches.greeting;
    let farewell = &scene.switches.farewell;
    match change {
        Lifecycle::Entered {
            room,
            has_newcomers: true,
        } => {
            salute(
                scene,
                room,
                greeting,
                "everyone",
                msg!(general.greeting_all),
            );
        }
        Lifecycle::Inducted { room, nick } => {
            salute(
                scene,
                room,
                greeting,
                nick.as_str(),
                msg!(general.greeting, nick),
            );
        }
        Lifecycle::Left {
            person,
            nick,
            rooms,
            by_choice: true,
        } if *farewell != Salute::Off => {
            let person = scene.store.person(*person).await?;
            if person.kind.is_listed() && !person.opted_out {
                for room in rooms {
                    salute(
                        scene,
                        room,
                        farewell,
                        nick.as_str(),
                        msg!(general.farewell, nick),
                    );
                }
            }
        }
        _ => {}
    }
    Ok(())
}

fn salute(scene: &mut Scene<'_>, room: &Room, salute: &Salute, nick: &str, usual: Msg) {
    let text: Arg = match salute {
        Salute::Off => return,
        Salute::Default => usual.into(),
        Salute::Custom(text) => text.replace("{nick}", nick).into(),
    };
    scene.tell(room, text, Priority::Greeting);
}
