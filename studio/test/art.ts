// The pictures that the story's writer imports, as files to choose.

function drawing(name: string, width: number, height: number, shapes: string) {
  return { name, mimeType: "image/svg+xml", buffer: Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`) };
}

export function miller(name: string, mouth: string) {
  const shapes = `
    <circle cx="200" cy="62" r="44" fill="#cfd0d6"/><ellipse cx="200" cy="168" rx="102" ry="104" fill="#cfd0d6"/>
    <path d="M70,640 L86,390 Q92,304 166,292 L234,292 Q308,304 314,390 L330,640 Z" fill="#4f7a8c"/>
    <path d="M142,350 L258,350 L262,450 L292,640 L108,640 L138,450 Z" fill="#f4ecdc"/>
    <path d="M146,352 L158,296 M254,352 L242,296" stroke="#f4ecdc" stroke-width="12"/>
    <rect x="164" y="500" width="72" height="56" rx="10" fill="#e0d2b8"/><rect x="174" y="250" width="52" height="62" rx="24" fill="#c68d68"/>
    <path d="M118,170 Q180,150 200,108 Q220,150 282,170 Q286,276 200,280 Q114,276 118,170 Z" fill="#dba47e"/>
    <g fill="#33262a"><circle cx="168" cy="194" r="7"/><circle cx="232" cy="194" r="7"/></g>
    <g fill="#d98670"><circle cx="148" cy="222" r="12"/><circle cx="252" cy="222" r="12"/></g>
    <path d="${mouth}" fill="none" stroke="#7a3a36" stroke-width="6" stroke-linecap="round"/>`;
  return drawing(name, 400, 640, shapes);
}

export function mill(name: string) {
  const sail = (degrees: number) => `<g transform="rotate(${degrees} 380 250)"><rect x="376" y="40" width="8" height="210" fill="#4a3838"/><rect x="384" y="46" width="46" height="156" fill="#f1e4cc"/></g>`;
  const sack = (x: number) => `<path d="M${x},590 q-10,-50 16,-66 l-6,-12 h30 l-6,12 q26,16 16,66 z" fill="#e6d6b4"/>`;
  const shapes = `
    <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#4b5478"/><stop offset="0.45" stop-color="#a98a98"/><stop offset="0.7" stop-color="#f3c58e"/></linearGradient>
    <rect width="1280" height="720" fill="url(#sky)"/>
    <g fill="#434a68"><ellipse cx="900" cy="110" rx="260" ry="46"/><ellipse cx="1060" cy="80" rx="200" ry="56"/><ellipse cx="110" cy="90" rx="190" ry="34"/></g>
    <path d="M0,470 Q260,400 560,460 T1280,430 V720 H0 Z" fill="#7c8a86"/><path d="M0,560 Q380,470 760,550 T1280,540 V720 H0 Z" fill="#5c7d58"/>
    <path d="M290,570 L328,270 H432 L470,570 Z" fill="#d9c7ad"/><path d="M312,276 Q380,160 448,276 Z" fill="#8a4a40"/>
    <path d="M356,570 V510 Q380,478 404,510 V570 Z" fill="#5a4038"/><rect x="366" y="390" width="28" height="38" rx="6" fill="#ffd57a"/>
    ${[25, 115, 205, 295].map(sail).join("")}<circle cx="380" cy="250" r="13" fill="#4a3838"/>${[490, 544].map(sack).join("")}
    <path d="M0,660 Q500,590 1280,670 V720 H0 Z" fill="#46664a"/>`;
  return drawing(name, 1280, 720, shapes);
}
