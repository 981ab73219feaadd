//! Welcomes newcomers, and sees people off.

use crate::chat::{Priority, Reply, Room, Shape, Target};
use crate::engine::{Handled, News, Scene};
use crate::game::Word;
use crate::identity::Lifecycle;
use crate::store::Salute;
use crate::text::{Arg, Msg, msg};

pub async fn on_lifecycle(scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
    let greeting = &scene.switches.greeting;
    let farewell = &scene.switches.farewell;
    let how: Arg = if scene.rules.auto_training {
        "auto".into()
    } else {
        Word::Attack.into()
    };
    match change {
        Lifecycle::Entered {
            room,
            has_newcomers: true,
        } if scene.welcomes(room, News::Notable) => {
            salute(
                scene,
                room,
                greeting,
                "everyone",
                msg!(general.greeting_all, how),
            );
        }
        Lifecycle::Inducted { room, nick } => {
            let is_public = scene.welcomes(room, News::Routine);
            if let Some(reply) = salute(
                scene,
                room,
                greeting,
                nick.as_str(),
                msg!(general.greeting, nick, how),
            ) && !is_public
            {
                reply.to = Target::Nick(nick.clone());
                reply.shape = Shape::Aside;
            }
        }
        Lifecycle::Left {
            person,
            nick,
            rooms,
            by_choice: true,
        } if *farewell != Salute::Off => {
            let person = scene.store.person(*person).await?;
            for room in rooms {
                // A farewell is off until an admin asks for it, so only a quiet room is spared it.
                if person.kind.is_listed()
                    && !person.opted_out
                    && scene.welcomes(room, News::Notable)
                {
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

fn salute<'s>(
    scene: &'s mut Scene<'_>,
    room: &Room,
    salute: &Salute,
    nick: &str,
    usual: Msg,
) -> Option<&'s mut Reply> {
    let text: Arg = match salute {
        Salute::Off => return None,
        Salute::Default => usual.into(),
        Salute::Custom(text) => text.replace("{nick}", nick).into(),
    };
    Some(scene.tell(room, text, Priority::Greeting))
}
