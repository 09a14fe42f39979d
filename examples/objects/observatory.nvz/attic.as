// What the objects of the attic do. All that it changes saves and rolls back.

event Lamp.OnMouseClick
{
    sender.state = "lit";
    $lit = 1;
    GetObject("Halo").opacity = 0.7;
    GetObject("Gloom").opacity = 0.25;
}

event Lamp.OnMouseEnter { sender.scale = 1.05; }
event Lamp.OnMouseLeave { sender.scale = 1; }

event Key.OnMouseEnter { sender.scale = 1.15; }
event Key.OnMouseLeave { sender.scale = 1; }

event Key.OnMouseClick
{
    $turns += 1;
    sender.rotation += 1.05;
}

// The story calls this with `run`.
void release()
{
    GetObject("Orrery").OnUpdate = "turn";
    GetObject("Heavens").OnUpdate = "wheel";
}

void turn(Object@ sender, float elapsed)
{
    GetObject("Inner").rotation += 1.1 * elapsed;
    GetObject("Outer").rotation += 0.4 * elapsed;
}

void wheel(Object@ sender, float elapsed)
{
    sender.rotation += 0.02 * elapsed;
}
