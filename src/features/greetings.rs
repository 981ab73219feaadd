//! Greets newcomers, and says farewell to players who leave.

use async_trait::async_trait;

use crate::chat::{Fallback, Priority, Reply, Room, Shape, Target};
use crate::engine::{Feature, Handled, News, Scene};
use crate::game::Word;
use crate::identity::Lifecycle;
use crate::store::Greeting;
use crate::text::{Arg, Msg, msg};

pub struct Greetings;

#[async_trait(?Send)]
impl Feature for Greetings {
    async fn on_lifecycle(&self, scene: &mut Scene<'_>, change: &Lifecycle) -> Handled {
        let greeting = &scene.admin_settings.greeting;
        let farewell = &scene.admin_settings.farewell;
        let how: Arg = if scene.rules.auto_training {
            scene.settings.theme.keyword("auto").into()
        } else {
            Word::Attack.into()
        };
        match change {
            Lifecycle::Entered {
                room,
                has_newcomers: true,
            } if scene.welcomes(room, News::Notable) => {
                send_greeting(
                    scene,
                    room,
                    greeting,
                    &scene.settings.theme.say(msg!(general.everyone)),
                    msg!(general.greeting_all, how),
                );
            }
            Lifecycle::Inducted { room, nick } => {
                let is_public = scene.welcomes(room, News::Routine);
                let may_be_public = scene.welcomes(room, News::Notable);
                if let Some(reply) = send_greeting(
                    scene,
                    room,
                    greeting,
                    nick.as_str(),
                    msg!(general.greeting, nick, how),
                ) && !is_public
                {
                    reply.to = Target::Nick(nick.clone());
                    reply.shape = Shape::Aside;
                    reply.fallback = may_be_public
                        .then(|| Fallback::Channel(room.channel.clone(), reply.text.clone()));
                }
            }
            Lifecycle::Left {
                person,
                nick,
                rooms,
                by_choice: true,
            } if *farewell != Greeting::Off => {
                let person = scene.store.person(*person).await?;
                for room in rooms {
                    // Farewells are off unless an admin turns them on, so they go to every room that is not quiet.
                    if person.kind.is_listed()
                        && !person.is_out()
                        && scene.welcomes(room, News::Notable)
                    {
                        send_greeting(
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
}

fn send_greeting<'s>(
    scene: &'s mut Scene<'_>,
    room: &Room,
    greeting: &Greeting,
    nick: &str,
    usual: Msg,
) -> Option<&'s mut Reply<Arg>> {
    let text: Arg = match greeting {
        Greeting::Off => return None,
        Greeting::Default => usual.into(),
        Greeting::Custom(text) => text.replace("{nick}", nick).into(),
    };
    Some(scene.tell(room, text, Priority::Greeting))
}
